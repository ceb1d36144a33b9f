package dev.proofload.jmeter.plan;

import dev.proofload.jmeter.VerdictListener;
import java.util.Properties;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.jmeter.control.LoopController;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.threads.AbstractThreadGroup;
import org.apache.jmeter.threads.ThreadGroup;
import org.apache.jorphan.collections.HashTree;

/** Changes made to a loaded plan for one run. The plan's file is never written. */
public final class PlanEdits {
    private PlanEdits() {}

    /** A listener anywhere below the plan would hear only part of the run. */
    public static void ensureVerdictListener(HashTree tree) {
        HashTree plan = tree.getTree(tree.getArray()[0]);
        if (plan.list().stream().noneMatch(VerdictListener.class::isInstance)) {
            VerdictListener listener = new VerdictListener();
            listener.setName("Proofload Verdict");
            plan.add(listener);
        }
    }

    /**
     * Holds JMeter's own thread groups to the smoke run's users, ramp-up and loops. A value that comes from a given
     * parameter stays, and so do set-up and tear-down groups.
     */
    public static void shrinkForSmoke(HashTree tree, PlanFile file, Properties given) {
        for (Object element : tree.getTree(tree.getArray()[0]).list()) {
            if (element.getClass() == ThreadGroup.class) {
                ThreadGroup group = (ThreadGroup) element;
                cap(group, AbstractThreadGroup.NUM_THREADS, "threadCount", file, given);
                cap(group, ThreadGroup.RAMP_TIME, "rampUpPeriod", file, given);
                cap(group.getSamplerController(), LoopController.LOOPS, "loops", file, given);
            }
        }
    }

    private static void cap(TestElement element, String property, String parameter, PlanFile file, Properties given) {
        String text = element.getPropertyAsString(property);
        int most = NumberUtils.toInt(given.getProperty(parameter), -1);
        int value = NumberUtils.toInt(text.strip(), -1);
        boolean chosen = file.parameterBehind(text).filter(given::containsKey).isPresent();
        if (!chosen && most >= 0 && (value < 0 || value > most)) {
            element.setProperty(property, String.valueOf(most));
        }
    }
}
