package dev.proofload.vaadin.jmeter.recording;

import dev.proofload.jmeter.element.ElementCatalog;
import dev.proofload.jmeter.element.ElementKind;
import dev.proofload.jmeter.element.ElementType;
import java.util.List;

/** The element that records a visit. */
public final class RecorderCatalog implements ElementCatalog {
    @Override
    public List<ElementType> types() {
        return List.of(ElementType.of(
                "vaadin-recorder",
                ElementKind.LISTENER,
                VaadinRecorder.class,
                VaadinRecorder::new,
                VaadinRecorder.FORM));
    }
}
