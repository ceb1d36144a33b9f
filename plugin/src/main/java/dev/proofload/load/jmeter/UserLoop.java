package dev.proofload.load.jmeter;

import dev.proofload.jmeter.samples.LateStart;
import dev.proofload.jmeter.watch.PlansItsLoad;
import dev.proofload.load.Load;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.apache.jmeter.control.GenericController;
import org.apache.jmeter.control.IteratingController;
import org.apache.jmeter.engine.event.LoopIterationEvent;
import org.apache.jmeter.samplers.Sampler;
import org.apache.jmeter.threads.JMeterContext;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterThread;
import org.apache.jmeter.util.JMeterUtils;
import org.jspecify.annotations.Nullable;

/** One user's main controller: it runs the group's children for as many loops as the {@link Load} allows. */
final class UserLoop extends GenericController implements IteratingController, PlansItsLoad.User {
    private static final long serialVersionUID = 1L;
    /** JMeter would call a loop that runs no sampler again at once, and for ever. */
    private static final long IDLE_LOOP_NANOS = 1_000_000;

    /** A virtual user whose samples end at once, as refused ones do, lets the others run after this many. */
    private static final int LOOPS_IN_A_TURN = 32;

    private transient @Nullable Load load;
    private transient @Nullable FirstLoopCost firstLoop;
    private transient @Nullable String indexVariable;
    private int user;
    private long loopsDone;
    private boolean sampled = true;
    private boolean dismissed;
    private boolean virtual;

    void follow(Load groupLoad, int userNumber, boolean onVirtualThread) {
        virtual = onVirtualThread;
        load = groupLoad;
        user = userNumber;
    }

    @Override
    public @Nullable Sampler next() {
        if (firstLoop != null) {
            firstLoop.stepEnds();
        }
        if (isFirst() && !isDone() && !beginLoop()) {
            setDone(true);
        }
        if (isDone()) {
            return null;
        }
        Sampler next = super.next();
        sampled |= next != null;
        if (firstLoop != null && next != null) {
            firstLoop.stepBegins();
        }
        return next;
    }

    @Override
    public long loopsDone() {
        return loopsDone;
    }

    @Override
    public boolean isComplete() {
        return dismissed || !Objects.requireNonNull(load).hasLoopsLeft(loopsDone);
    }

    @Override
    public void startNextLoop() {
        reInitialize();
    }

    @Override
    public void breakLoop() {
        setDone(true);
    }

    @Override
    public void iterationStart(LoopIterationEvent event) {}

    @Override
    protected void reInitialize() {
        loopsDone++;
        super.reInitialize();
    }

    /** From 1, as in JMeter's own thread group, which Once Only Controllers rely on. */
    @Override
    protected int getIterCount() {
        return (int) Math.min(loopsDone + 1, Integer.MAX_VALUE);
    }

    /** JMeter's scheduler then starts no sample after the end, and cuts short a pause that would pass it. */
    private static void endAfter(Duration left) {
        JMeterThread thread = JMeterContextService.getContext().getThread();
        thread.setScheduled(true);
        thread.setEndTime(System.currentTimeMillis() + left.toMillis() + 1);
    }

    /** As {@link #updateIterationIndex}, which would put the variable's name together for every loop. */
    private void publishIndex() {
        if (indexVariable == null) {
            indexVariable = JMeterUtils.formatJMeterExportedVariableName(getName() + "__idx")
                    .intern();
        }
        JMeterContextService.getContext().getVariables().putObject(indexVariable, getIterCount() - 1);
    }

    @SuppressWarnings("ThreadPriorityCheck") // Nothing else takes a virtual thread off its core.
    private boolean beginLoop() {
        if (virtual && loopsDone % LOOPS_IN_A_TURN == LOOPS_IN_A_TURN - 1) {
            Thread.yield();
        }
        if (!sampled) {
            LockSupport.parkNanos(IDLE_LOOP_NANOS);
        }
        sampled = false;
        try {
            Objects.requireNonNull(load);
            if (firstLoop != null) {
                load.generatorTook(user, firstLoop.nanos());
                firstLoop = null;
            }
            long late = load.nextLoop(user, loopsDone);
            if (loopsDone == 0) {
                load.timeLeft().ifPresent(UserLoop::endAfter);
            }
            if (late >= 0) {
                JMeterContext context = JMeterContextService.getContext();
                LateStart.of(context.getVariables()).set(late);
                firstLoop = loopsDone == 0 ? new FirstLoopCost(context) : null;
            }
            publishIndex();
            dismissed = late == Load.END && !load.isStopped();
            return late != Load.END;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
