package dev.proofload.jmeter.binding;

import dev.proofload.run.EngineGroup;
import dev.proofload.run.Run;
import org.apache.jmeter.engine.StandardJMeterEngine;
import org.apache.jmeter.threads.JMeterThread;
import org.apache.jmeter.threads.JMeterThreadMonitor;
import org.apache.jmeter.threads.JMeterVariables;
import org.apache.jmeter.threads.ListenerNotifier;
import org.apache.jmeter.threads.ThreadGroup;
import org.apache.jorphan.collections.ListedHashTree;

/** JMeter's own thread group on one of several engines. It stands in for the plan's during a run, and is never saved. */
public final class SharedThreadGroup extends ThreadGroup implements SharesItsLoad {
    private static final long serialVersionUID = 1L;

    public static SharedThreadGroup of(ThreadGroup whole) {
        SharedThreadGroup shared = new SharedThreadGroup();
        whole.propertyIterator().forEachRemaining(shared::setProperty);
        return shared;
    }

    @Override
    public int getNumThreads() {
        return CurrentRun.share().of(super.getNumThreads());
    }

    @Override
    public void start(int groupNumber, ListenerNotifier notifier, ListedHashTree tree, StandardJMeterEngine engine) {
        Run run = CurrentRun.current();
        try (EngineGroup.Gate gate = run.newGate()) {
            gate.pass(run::isStopping);
            if (!run.isStopping()) {
                super.start(groupNumber, notifier, tree, engine);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    protected JMeterThread makeThread(
            StandardJMeterEngine engine,
            JMeterThreadMonitor monitor,
            ListenerNotifier notifier,
            int groupNumber,
            int position,
            ListedHashTree tree,
            JMeterVariables variables) {
        int number = CurrentRun.share().number(position);
        return super.makeThread(engine, monitor, notifier, groupNumber, number, tree, variables);
    }
}
