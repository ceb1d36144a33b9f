package dev.proofload.distributed.engine;

import dev.proofload.concurrent.Daemons;
import dev.proofload.distributed.EngineMessage;
import dev.proofload.distributed.Session;
import dev.proofload.results.Finding;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Interval;
import dev.proofload.results.storage.StoredJson;
import dev.proofload.run.EngineGroup;
import dev.proofload.run.Run;
import dev.proofload.run.Share;
import dev.proofload.verdict.Verdict;
import java.rmi.RemoteException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;

/**
 * An engine's JMeter in its engine group: it sends the run's intervals, and follows the controller's orders. A thread of its own
 * collects those; its lock guards what they said. No wait outlasts the controller, since the JVM is ended without one.
 */
final class EngineMember implements EngineGroup {
    private static final long LOOK_EVERY_MILLIS = 50;

    private final Session session;
    private final Session.Assignment assignment;
    private final AtomicInteger gates = new AtomicInteger(EngineMessage.Reached.RUN_GATE);
    private final Gate runGate = newGate();
    private final Map<Integer, Integer> passed = new HashMap<>();
    private final Map<Integer, Boolean> levels = new HashMap<>();
    private boolean hasPlan;
    private boolean healed;
    private @Nullable Verdict verdict;
    private @Nullable RunInfo described;
    private volatile @Nullable Run run;
    private volatile boolean stopped;
    private volatile boolean cutOff;

    private EngineMember(Session session, Session.Assignment assignment) {
        this.session = session;
        this.assignment = assignment;
    }

    static EngineMember of(Session session) throws RemoteException {
        EngineMember member = new EngineMember(session, session.assignment());
        Daemons.named("orders").newThread(member::followOrders).start();
        return member;
    }

    void awaitPlan(int port) throws InterruptedException {
        tell(new EngineMessage.Listening(port));
        await(() -> hasPlan);
    }

    /** Before the first user, and again after the last, so that the target is watched for as long as any engine loads it. */
    void meetAll(Run joined) {
        try {
            runGate.pass(joined::isStopping);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public String runId() {
        return assignment.runId();
    }

    @Override
    public Share share() {
        return new Share(assignment.index(), assignment.engines());
    }

    @Override
    public long clockOffsetMillis() {
        return assignment.clockOffsetMillis();
    }

    @Override
    public void join(Run joined) {
        run = joined;
        joined.recorder().subscribe(interval -> send(joined.info(), interval));
        joined.recorder().onMeasuring(since -> tell(new EngineMessage.Measuring()));
        joined.onEnd(Run.Stage.DRAIN, () -> meetAll(joined));
    }

    @Override
    public void deliver(String fileName) {
        tell(new EngineMessage.Written(fileName));
    }

    @Override
    public Gate newGate() {
        return new NumberedGate(gates.getAndIncrement());
    }

    @Override
    public void stopping() {
        stopped = true;
        tell(new EngineMessage.Stop());
    }

    @Override
    public Optional<Boolean> awaitLevel(int level) throws InterruptedException {
        tell(new EngineMessage.LevelEnded(level));
        synchronized (this) {
            await(() -> stopped || levels.containsKey(level));
            return Optional.ofNullable(levels.get(level));
        }
    }

    @Override
    public void awaitHeal() {
        tell(new EngineMessage.LoadEnded());
        Failable.run(() -> await(() -> healed));
    }

    @Override
    public Verdict awaitVerdict() {
        tell(new EngineMessage.Complete());
        synchronized (this) {
            Failable.run(() -> await(() -> verdict != null));
            return Objects.requireNonNull(verdict);
        }
    }

    /** On the recorder's thread. */
    private void send(RunInfo info, Interval interval) {
        if (!info.equals(described)) {
            described = info;
            tell(new EngineMessage.Described(Failable.call(() -> StoredJson.MAPPER.writeValueAsString(info))));
        }
        tell(new EngineMessage.Recorded(Failable.call(() -> StoredJson.MAPPER.writeValueAsString(interval))));
    }

    private void tell(EngineMessage message) {
        try {
            if (!cutOff) {
                session.post(Session.Party.CONTROLLER, message);
            }
        } catch (RemoteException e) {
            // With a message missing, the run must not be completed.
            cutOff = true;
        }
    }

    private void followOrders() {
        try {
            while (!cutOff) {
                session.collect(Session.Party.JMETER).forEach(this::follow);
            }
        } catch (RemoteException e) {
            cutOff = true;
        }
        System.err.println("The engine that started this JMeter does not answer, so the run is stopped.");
        System.exit(Verdict.INCONCLUSIVE.exitStatus());
    }

    private void follow(EngineMessage order) {
        if (order instanceof EngineMessage.Stop) {
            Objects.requireNonNull(run).stop(Finding.inconclusive(Run.INTERRUPTED, "The controller stopped the run."));
        } else if (order instanceof EngineMessage.FaultChanged change) {
            Objects.requireNonNull(run).recorder().record(now -> change.event());
        }
        synchronized (this) {
            if (order instanceof EngineMessage.Go) {
                hasPlan = true;
            } else if (order instanceof EngineMessage.Healed) {
                healed = true;
            } else if (order instanceof EngineMessage.Passed gate) {
                passed.put(gate.gate(), gate.times());
            } else if (order instanceof EngineMessage.LevelJudged level) {
                levels.put(level.level(), level.held());
            } else if (order instanceof EngineMessage.Judged judged) {
                verdict = judged.verdict();
            }
            notifyAll();
        }
    }

    private synchronized void await(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            wait(LOOK_EVERY_MILLIS);
        }
    }

    private final class NumberedGate implements Gate {
        private final int number;
        private int times;

        NumberedGate(int number) {
            this.number = number;
        }

        @Override
        public void pass(BooleanSupplier giveUp) throws InterruptedException {
            if (!stopped) {
                tell(new EngineMessage.Reached(number, ++times));
                await(() -> stopped || giveUp.getAsBoolean() || passed.getOrDefault(number, 0) >= times);
            }
        }

        @Override
        public void close() {
            tell(new EngineMessage.Reached(number, EngineMessage.Reached.FOR_GOOD));
        }
    }
}
