package dev.proofload.plan;

import dev.proofload.jmeter.VerdictListener;
import dev.proofload.jmeter.binding.SharedThreadGroup;
import dev.proofload.jmeter.binding.SharesItsLoad;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.jmeter.control.LoopController;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.threads.AbstractThreadGroup;
import org.apache.jmeter.threads.PostThreadGroup;
import org.apache.jmeter.threads.SetupThreadGroup;
import org.apache.jmeter.threads.ThreadGroup;
import org.apache.jmeter.timers.Timer;
import org.apache.jorphan.collections.HashTree;
import org.apache.jorphan.collections.SearchByClass;

/** Changes made to a loaded plan for one run. The plan's file is never written. */
public final class PlanEdits {
    private PlanEdits() {}

    /** Returns the listener, if it had to add one. A listener anywhere below the plan would hear only part of the run. */
    public static Optional<VerdictListener> ensureVerdictListener(HashTree tree) {
        HashTree plan = tree.getTree(tree.getArray()[0]);
        if (plan.list().stream().anyMatch(VerdictListener.class::isInstance)) {
            return Optional.empty();
        }
        VerdictListener listener = newVerdictListener();
        plan.add(listener);
        return Optional.of(listener);
    }

    public static VerdictListener newVerdictListener() {
        VerdictListener listener = new VerdictListener();
        listener.setName("Proofload Verdict");
        return listener;
    }

    /**
     * Holds JMeter's own thread groups to the smoke run's users, ramp-up and loops. A value that comes from a given
     * parameter stays, and so do set-up and tear-down groups.
     */
    public static void shrinkForSmoke(HashTree tree, PlanFile file, Map<String, String> given) {
        for (ThreadGroup group : stockGroups(tree)) {
            // A running element shows its texts evaluated, and takes a change back.
            boolean running = group.isRunningVersion();
            group.setRunningVersion(false);
            cap(group, AbstractThreadGroup.NUM_THREADS, "threadCount", file, given);
            cap(group, ThreadGroup.RAMP_TIME, "rampUpPeriod", file, given);
            cap(group.getSamplerController(), LoopController.LOOPS, "loops", file, given);
            group.setRunningVersion(running);
        }
    }

    /**
     * Has JMeter's own thread groups start only each engine's part of their users.
     *
     * @return the names of the elements that set a load and cannot be split
     */
    public static List<String> shareAmongEngines(HashTree tree) {
        HashTree plan = tree.getTree(tree.getArray()[0]);
        stockGroups(tree).forEach(group -> plan.replaceKey(group, SharedThreadGroup.of(group)));
        return all(plan, TestElement.class).stream()
                .filter(PlanEdits::setsLoadOfItsOwn)
                .map(TestElement::getName)
                .toList();
    }

    /** A group that only lends its thread to a sampler, such as a fleet, sets no load, and must keep looping. */
    private static List<ThreadGroup> stockGroups(HashTree tree) {
        HashTree plan = tree.getTree(tree.getArray()[0]);
        return plan.list().stream()
                .filter(element -> element.getClass() == ThreadGroup.class
                        && all(plan.getTree(element), SharesItsLoad.class).isEmpty())
                .map(ThreadGroup.class::cast)
                .toList();
    }

    private static boolean setsLoadOfItsOwn(TestElement element) {
        if (element instanceof AbstractThreadGroup) {
            return !(element instanceof SharesItsLoad)
                    && !List.of(ThreadGroup.class, SetupThreadGroup.class, PostThreadGroup.class)
                            .contains(element.getClass());
        }
        return element instanceof Timer && element.getClass().getSimpleName().contains("Throughput");
    }

    private static <T> Collection<T> all(HashTree tree, Class<T> type) {
        SearchByClass<T> search = new SearchByClass<>(type);
        tree.traverse(search);
        return search.getSearchResults();
    }

    private static void cap(
            TestElement element, String property, String parameter, PlanFile file, Map<String, String> given) {
        String text = element.getPropertyAsString(property);
        int most = NumberUtils.toInt(given.get(parameter), -1);
        int value = NumberUtils.toInt(text.strip(), -1);
        boolean chosen = file.parameterBehind(text).filter(given::containsKey).isPresent();
        if (!chosen && most >= 0 && (value < 0 || value > most)) {
            element.setProperty(property, String.valueOf(most));
        }
    }
}
