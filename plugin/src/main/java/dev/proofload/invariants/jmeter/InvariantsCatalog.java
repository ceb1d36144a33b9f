package dev.proofload.invariants.jmeter;

import dev.proofload.jmeter.element.ElementCatalog;
import dev.proofload.jmeter.element.ElementKind;
import dev.proofload.jmeter.element.ElementType;
import dev.proofload.stores.jmeter.TemplateFill;
import java.util.List;

/** The elements that check shared state. */
public final class InvariantsCatalog implements ElementCatalog {
    static final String INVARIANTS = "invariants";

    @Override
    public List<ElementType> types() {
        return List.of(
                ElementType.of(
                                INVARIANTS,
                                ElementKind.CONFIG,
                                InvariantConfig.class,
                                InvariantConfig::new,
                                InvariantFields.FORM)
                        .withShortForm(InvariantFields.SHORT_FORM),
                ElementType.of("effects", ElementKind.CONFIG, EffectConfig.class, EffectConfig::new, EffectConfig.FORM)
                        .withShortForm(EffectConfig.SHORT_FORM),
                ElementType.of(
                                "outcome",
                                ElementKind.CONFIG,
                                OutcomeConfig.class,
                                OutcomeConfig::new,
                                OutcomeConfig.FORM)
                        .withShortForm(OutcomeConfig.SHORT_FORM),
                ElementType.of("retry", ElementKind.CONFIG, RetryConfig.class, RetryConfig::new, RetryConfig.FORM)
                        .withMainField(RetryConfig.TIMES)
                        .withShortForm(RetryConfig.SHORT_FORM),
                ElementType.of("random", ElementKind.CONFIG, RandomValues.class, RandomValues::new, RandomValues.FORM),
                ElementType.of("fill", ElementKind.CONFIG, TemplateFill.class, TemplateFill::new, TemplateFill.FORM)
                        .withMainField(TemplateFill.TEMPLATES));
    }
}
