package dev.proofload.plan.yaml;

import dev.proofload.jmeter.element.ElementKind;
import dev.proofload.jmeter.element.ElementType;
import dev.proofload.plan.jmx.PlanElement;
import dev.proofload.settings.BadInputException;
import java.util.Optional;

/** YAML can put an element where JMeter's window would not, and JMeter then passes over it in silence. */
final class Placement {
    private Placement() {}

    /** Throws {@link BadInputException} with the element's place in its file. */
    static void check(PlanElement plan) {
        for (PlanElement top : plan.children()) {
            refuseStep(top, "here");
            checkUnder(top);
        }
    }

    private static void checkUnder(PlanElement parent) {
        boolean runsNoSteps = kindOf(parent)
                .filter(kind -> kind != ElementKind.THREADS && kind != ElementKind.CONTROLLER)
                .isPresent();
        for (PlanElement child : parent.children()) {
            if (kindOf(child).equals(Optional.of(ElementKind.THREADS))) {
                throw misplaced(child, "is a load, and a step has none of its own. List it under \"groups\".");
            }
            if (runsNoSteps) {
                refuseStep(child, "under \"with\"");
            }
            checkUnder(child);
        }
    }

    private static void refuseStep(PlanElement element, String where) {
        if (kindOf(element)
                .filter(kind -> kind == ElementKind.SAMPLER || kind == ElementKind.CONTROLLER)
                .isPresent()) {
            throw misplaced(element, "is a step, and no user would run it " + where + ". List it under \"steps\".");
        }
    }

    private static Optional<ElementKind> kindOf(PlanElement element) {
        return ElementFields.typeOf(element)
                .map(ElementType::kind)
                .or(() -> StockForm.of(element).map(form -> ElementKind.CONTROLLER));
    }

    private static BadInputException misplaced(PlanElement element, String complaint) {
        return new BadInputException(element.place() + ": \"" + element.name() + "\" " + complaint);
    }
}
