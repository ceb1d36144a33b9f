package dev.proofload.jmeter.watch;

import dev.proofload.jmeter.element.MakesNoSample;
import java.util.ArrayList;
import java.util.List;
import org.apache.jmeter.control.IteratingController;
import org.apache.jmeter.control.RunTime;
import org.apache.jmeter.control.TransactionController;
import org.apache.jmeter.sampler.TestAction;
import org.apache.jmeter.samplers.Sampler;
import org.apache.jorphan.collections.HashTree;

/**
 * A sampler of a thread group. The plan's tree and each user's copy give them in the same order.
 *
 * @param repeated whether a controller repeats it within one loop of the group
 * @param inParent whether it is in a transaction that generates a parent sample
 */
record PlanStep(Sampler sampler, boolean repeated, boolean inParent) {
    static List<PlanStep> allIn(HashTree tree) {
        List<PlanStep> steps = new ArrayList<>();
        collect(tree, false, false, steps);
        return steps;
    }

    /** A Flow Control Action is a sampler to JMeter, but makes no sample. */
    boolean makesSamples() {
        return !(sampler instanceof TestAction || sampler instanceof MakesNoSample);
    }

    /** What a sampler has below it is its own business. */
    private static void collect(HashTree tree, boolean repeated, boolean inParent, List<PlanStep> steps) {
        for (Object node : tree.list()) {
            if (node instanceof Sampler sampler) {
                steps.add(new PlanStep(sampler, repeated, inParent));
            } else {
                collect(
                        tree.getTree(node),
                        repeated || node instanceof IteratingController || node instanceof RunTime,
                        inParent
                                || (node instanceof TransactionController transaction
                                        && transaction.isGenerateParentSample()),
                        steps);
            }
        }
    }
}
