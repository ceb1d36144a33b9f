package dev.proofload.vaadin.jmeter;

import dev.proofload.jmeter.element.ElementCatalog;
import dev.proofload.jmeter.element.ElementKind;
import dev.proofload.jmeter.element.ElementType;
import java.util.List;

/** The elements that drive a Vaadin app. */
public final class VaadinCatalog implements ElementCatalog {
    @Override
    public List<ElementType> types() {
        return List.of(
                ElementType.of(
                        "vaadin", ElementKind.CONFIG, VaadinSession.class, VaadinSession::new, SessionFields.FORM),
                ElementType.of("vaadin-step", ElementKind.SAMPLER, VaadinStep.class, VaadinStep::new, StepFields.FORM)
                        .withShortForm(new StepShortForm()),
                ElementType.of(
                                "vaadin-think",
                                ElementKind.TIMER,
                                VaadinThinkTime.class,
                                VaadinThinkTime::new,
                                VaadinThinkTime.FORM)
                        .withMainField(VaadinThinkTime.AVERAGE));
    }
}
