package dev.proofload.jmeter.binding;

import dev.proofload.jmeter.internals.RunningPlan;
import dev.proofload.jmeter.internals.TestClock;
import org.apache.jmeter.engine.StandardJMeterEngine;
import org.apache.jmeter.testelement.TestPlan;
import org.apache.jmeter.threads.ListenerNotifier;
import org.apache.jmeter.threads.PostThreadGroup;
import org.apache.jmeter.threads.ThreadGroup;
import org.apache.jorphan.collections.ListedHashTree;

/**
 * Work for the engine's thread between two kinds of thread group. JMeter has no hook there, so each is a group without
 * users that stands first in the running plan.
 */
public final class Interlude {
    private Interlude() {}

    /** Once the setUp groups have ended, and before the load's first user. Call in {@code prepare}. */
    public static void beforeLoad(RunningPlan plan, Runnable work) {
        addFirst(plan, new ThreadGroup() {
            private static final long serialVersionUID = 1L;

            @Override
            public void start(int number, ListenerNotifier notifier, ListedHashTree tree, StandardJMeterEngine engine) {
                work.run();
                TestClock.restart();
            }
        });
    }

    /** Once the load's last user has ended, and only if tearDown groups are about to run. Call in {@code prepare}. */
    public static void beforeTearDown(RunningPlan plan, Runnable work) {
        if (!plan.all(PostThreadGroup.class).isEmpty()) {
            addFirst(plan, new PostThreadGroup() {
                private static final long serialVersionUID = 1L;

                @Override
                public void start(
                        int number, ListenerNotifier notifier, ListedHashTree tree, StandardJMeterEngine engine) {
                    work.run();
                }
            });
        }
    }

    private static void addFirst(RunningPlan plan, ThreadGroup group) {
        group.setName("Interlude");
        plan.all(TestPlan.class)
                .forEach(root -> RunningPlan.addFirst(plan.tree().getTree(root), group));
    }
}
