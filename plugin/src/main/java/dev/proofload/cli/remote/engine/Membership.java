package dev.proofload.cli.remote.engine;

import dev.proofload.cli.remote.Message;
import dev.proofload.cli.remote.Session;
import dev.proofload.results.Finding;
import dev.proofload.results.Interval;
import dev.proofload.results.RunInfo;
import dev.proofload.results.StoredJson;
import dev.proofload.run.Daemons;
import dev.proofload.run.Run;
import dev.proofload.run.Share;
import dev.proofload.run.Team;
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
 * An engine's JMeter in its team: it sends the run's intervals, and follows the controller's orders. A thread of its own
 * collects those; its lock guards what they said. No wait outlasts the controller, since the JVM is ended without one.
 */
final class Membership implements Team {
    private static final long LOOK_EVERY_MILLIS = 50;

    private final Session session;
    private final Session.Assignment assignment;
    private final AtomicInteger gates = new AtomicInteger(Message.Reached.RUN_GATE);
    private final Gate runGate = newGate();
    private final Map<Integer, Integer> passed = new HashMap<>();
    private final Map<Integer, Boolean> levels = new HashMap<>();
    private boolean hasPlan;
    private @Nullable Verdict verdict;
    private @Nullable RunInfo described;
    private volatile @Nullable Run run;
    private volatile boolean stopped;
    private volatile boolean cutOff;

    private Membership(Session session, Session.Assignment assignment) {
        this.session = session;
        this.assignment = assignment;
    }

    static Membership of(Session session) throws RemoteException {
        Membership membership = new Membership(session, session.assignment());
        Daemons.named("orders").newThread(membership::followOrders).start();
        return membership;
    }

    void awaitPlan(int port) throws InterruptedException {
        tell(new Message.Listening(port));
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
        joined.onEnd(Run.Stage.DRAIN, () -> meetAll(joined));
    }

    @Override
    public Gate newGate() {
        return new NumberedGate(gates.getAndIncrement());
    }

    @Override
    public void stopping() {
        stopped = true;
        tell(new Message.Stop());
    }

    @Override
    public Optional<Boolean> awaitLevel(int level) throws InterruptedException {
        tell(new Message.LevelEnded(level));
        synchronized (this) {
            await(() -> stopped || levels.containsKey(level));
            return Optional.ofNullable(levels.get(level));
        }
    }

    @Override
    public Verdict awaitVerdict() {
        tell(new Message.Complete());
        synchronized (this) {
            Failable.run(() -> await(() -> verdict != null));
            return Objects.requireNonNull(verdict);
        }
    }

    /** On the recorder's thread. */
    private void send(RunInfo info, Interval interval) {
        if (!info.equals(described)) {
            described = info;
            tell(new Message.Described(Failable.call(() -> StoredJson.MAPPER.writeValueAsString(info))));
        }
        tell(new Message.Recorded(Failable.call(() -> StoredJson.MAPPER.writeValueAsString(interval))));
    }

    private void tell(Message message) {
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

    private void follow(Message order) {
        if (order instanceof Message.Stop) {
            Objects.requireNonNull(run).stop(Finding.inconclusive(Run.INTERRUPTED, "The controller stopped the run."));
        }
        synchronized (this) {
            if (order instanceof Message.Go) {
                hasPlan = true;
            } else if (order instanceof Message.Passed gate) {
                passed.put(gate.gate(), gate.times());
            } else if (order instanceof Message.LevelJudged level) {
                levels.put(level.level(), level.held());
            } else if (order instanceof Message.Judged judged) {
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
                tell(new Message.Reached(number, ++times));
                await(() -> stopped || giveUp.getAsBoolean() || passed.getOrDefault(number, 0) >= times);
            }
        }

        @Override
        public void close() {
            tell(new Message.Reached(number, Message.Reached.FOR_GOOD));
        }
    }
}
