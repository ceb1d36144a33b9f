package dev.proofload.plan;

import dev.proofload.jmeter.VerdictListener;
import dev.proofload.jmeter.element.ElementTypes;
import dev.proofload.settings.CommonParameters;
import java.util.Map;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jorphan.collections.HashTree;

/** Cuts a loaded plan down to one user of each group, who goes once through each journey, and has every step printed. */
public final class DebugRun {
    public static final String PROPERTY = "proofload.debug";
    /** What a debug run is given, beyond what a smoke run is. */
    public static final Map<String, String> PARAMETERS =
            Map.of("threadCount", "1", "rampUpPeriod", "0", "loops", "1", "thinkScale", "0", "keepRequests", "always");

    private DebugRun() {}

    public static void apply(HashTree tree) {
        HashTree plan = tree.getTree(tree.getArray()[0]);
        for (Object child : plan.list()) {
            if (isOurs(child, "load")) {
                TestElement group = (TestElement) child;
                Map.of(
                                "shape",
                                "ramp",
                                "threadCount",
                                "1",
                                "rampUpPeriod",
                                "0",
                                "duration",
                                "",
                                "loops",
                                Integer.toString(evenOutJourneys(plan.getTree(child))))
                        .forEach(group::setProperty);
            } else if (child instanceof VerdictListener verdict) {
                verdict.setProperty(CommonParameters.WARM_UP.key(), "0");
            }
        }
        // After the verdict listener, which learns the secrets of each step.
        plan.add(new StepPrinter());
    }

    /** Gives each journey the same share, and returns how many loops it takes to reach them all. */
    private static int evenOutJourneys(HashTree steps) {
        int loops = 1;
        for (Object step : steps.list()) {
            if (isOurs(step, "journey-mix")) {
                ((TestElement) step).setProperty("weights", "");
                loops = Math.max(loops, steps.getTree(step).size());
            }
            loops = Math.max(loops, evenOutJourneys(steps.getTree(step)));
        }
        return loops;
    }

    private static boolean isOurs(Object element, String type) {
        return ElementTypes.named(type).orElseThrow().elementClass().isInstance(element);
    }
}
