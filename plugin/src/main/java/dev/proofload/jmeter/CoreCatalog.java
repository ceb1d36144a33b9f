package dev.proofload.jmeter;

import dev.proofload.jmeter.data.DataRows;
import dev.proofload.jmeter.element.ElementCatalog;
import dev.proofload.jmeter.element.ElementKind;
import dev.proofload.jmeter.element.ElementType;
import java.util.List;

/** The elements that belong to no protocol. */
public final class CoreCatalog implements ElementCatalog {
    @Override
    public List<ElementType> types() {
        return List.of(
                ElementType.of(
                        "verdict",
                        ElementKind.LISTENER,
                        VerdictListener.class,
                        VerdictListener::new,
                        VerdictListener.FORM),
                ElementType.of("think", ElementKind.SAMPLER, ThinkTime.class, ThinkTime::new, ThinkTime.FORM)
                        .withMainField(ThinkTime.AVERAGE)
                        .withShortForm(ThinkTime.SHORT_FORM),
                ElementType.of("data", ElementKind.CONFIG, DataRows.class, DataRows::new, DataRows.FORM)
                        .withMainField(DataRows.CSV));
    }
}
