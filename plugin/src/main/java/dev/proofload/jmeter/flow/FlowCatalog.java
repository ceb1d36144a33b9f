package dev.proofload.jmeter.flow;

import dev.proofload.jmeter.element.ElementCatalog;
import dev.proofload.jmeter.element.ElementKind;
import dev.proofload.jmeter.element.ElementType;
import java.util.List;

/** The elements that steer a user's steps. */
public final class FlowCatalog implements ElementCatalog {
    @Override
    public List<ElementType> types() {
        return List.of(
                ElementType.of("if", ElementKind.CONTROLLER, IfSteps.class, IfSteps::new, IfSteps.FORM)
                        .withMainField(ConditionalSteps.CONDITION),
                ElementType.of(
                                "only-if",
                                ElementKind.CONTROLLER,
                                OptionalSteps.class,
                                OptionalSteps::new,
                                OptionalSteps.FORM)
                        .withMainField(ConditionalSteps.CONDITION),
                ElementType.of("loop", ElementKind.CONTROLLER, BoundedLoop.class, BoundedLoop::new, BoundedLoop.FORM)
                        .withShortForm(BoundedLoop.SHORT_FORM),
                ElementType.of("groovy", ElementKind.SAMPLER, GroovyStep.class, GroovyStep::new, GroovyStep.FORM)
                        .withMainField(GroovyStep.SCRIPT));
    }
}
