package dev.proofload.jmeter.recorder;

import dev.proofload.jmeter.element.FixedElement;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import org.apache.jmeter.processor.PostProcessor;
import org.apache.jmeter.samplers.SampleEvent;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.threads.JMeterContext;
import org.apache.jmeter.threads.JMeterThread;
import org.apache.jmeter.threads.SamplePackage;

/**
 * One user's samples that wait in a parent transaction. Listeners hear of them only with the parent, and JMeter drops
 * that when the user is stopped between two steps or runs out of data. It is in no plan, and is for the user's thread.
 */
final class UnreportedSteps extends FixedElement implements PostProcessor {
    private static final long serialVersionUID = 1L;

    private final transient JMeterContext context;
    private final transient Queue<SampleEvent> waiting = new ArrayDeque<>(2);

    UnreportedSteps(JMeterContext context) {
        this.context = context;
    }

    /** Call as a step of a parent transaction starts. */
    @SuppressWarnings("ReferenceEquality")
    void expect() {
        if (context.getVariables().getObject(JMeterThread.PACKAGE_OBJECT) instanceof SamplePackage step) {
            List<PostProcessor> after = step.getPostProcessors();
            if (after.isEmpty() || after.get(after.size() - 1) != this) {
                step.addPostProcessor(this);
            }
        }
    }

    @Override
    public void process() {
        if (!context.getPreviousResult().isIgnore()) {
            waiting.add(new SampleEvent(
                    context.getPreviousResult(), context.getThreadGroup().getName(), context.getVariables()));
        }
    }

    /** Steps are reported in the order in which they ran. */
    @SuppressWarnings("ReferenceEquality")
    void reported(SampleResult result) {
        for (var events = waiting.iterator(); events.hasNext(); ) {
            if (events.next().getResult() == result) {
                events.remove();
                return;
            }
        }
    }

    /** Hands over those that no parent has brought. An assertion may have had one ignored meanwhile. */
    void drain(Consumer<SampleEvent> recorder) {
        for (SampleEvent event = waiting.poll(); event != null; event = waiting.poll()) {
            if (!event.getResult().isIgnore()) {
                recorder.accept(event);
            }
        }
    }
}
