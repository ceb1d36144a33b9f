package dev.proofload.atomicity.protocol;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.proofload.atomicity.check.Write;
import dev.proofload.concurrent.Daemons;
import dev.proofload.stores.Outcome;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** One user playing the coordinator of one participant. It leaves nothing prepared behind. For one thread, but for {@link #interrupt}. */
public final class Coordinator implements AutoCloseable {
    /** JMeter gives a user five seconds to stop. */
    private static final Duration CLEARING_UP_AFTER_STOP = Duration.ofSeconds(3);

    private final Driver driver;
    private final Supplier<String> ids;
    private final Supplier<String> values;
    private final int user;
    private final Set<String> undecided = new LinkedHashSet<>();
    private AnsweredAction.Phase phase = AnsweredAction.Phase.NONE;
    private Write write;
    private volatile boolean interrupted;

    public Coordinator(Driver driver, Supplier<String> ids, Supplier<String> values, int user) {
        this.driver = driver;
        this.ids = ids;
        this.values = values;
        this.user = user;
        this.write = newWrite();
    }

    /** Aborts what an earlier action left undecided, so that this is no part of the action's time. False skips the action. */
    public boolean readyFor(CoordinatorAction action) {
        interrupted = false;
        boolean begins = action == CoordinatorAction.PREPARE || action == CoordinatorAction.COMMIT_UNPREPARED;
        if (begins) {
            phase = AnsweredAction.Phase.NONE;
            write = newWrite();
        }
        undecided.removeIf(transaction -> (phase != AnsweredAction.Phase.PREPARED || !transaction.equals(transaction()))
                && abortQuietly(transaction)
                && !interrupted);
        return begins
                || (action == CoordinatorAction.PREPARE_RIVAL
                        ? phase == AnsweredAction.Phase.PREPARED
                        : phase != AnsweredAction.Phase.NONE);
    }

    public AnsweredAction make(CoordinatorAction action) throws Exception {
        AnsweredAction.Phase before = phase;
        phase = AnsweredAction.Phase.NONE;
        String transaction = action == CoordinatorAction.PREPARE_RIVAL ? transaction() + "-rival" : transaction();
        boolean prepares = action == CoordinatorAction.PREPARE || action == CoordinatorAction.PREPARE_RIVAL;
        if (prepares) {
            undecided.add(transaction);
        }
        Driver.Answer answer = prepares
                ? driver.prepare(transaction, write, action == CoordinatorAction.PREPARE_RIVAL)
                : action == CoordinatorAction.ABORT ? driver.abort(transaction) : driver.commit(transaction);
        if (!prepares && answer.yes()) {
            undecided.remove(transaction);
        }
        AnsweredAction answered = new AnsweredAction(action, before, answer, write);
        phase = answered.after();
        return answered;
    }

    /** After a broken rule, the later actions on that write would only report the same fault under other names. */
    public void abandon() {
        phase = AnsweredAction.Phase.NONE;
    }

    /** Ends the action that is under way. */
    public void interrupt() {
        interrupted = true;
        driver.interrupt();
    }

    /** After Stop the aborts go on a thread that is not interrupted, and a participant that hangs is not waited for. */
    @Override
    public void close() {
        if (interrupted || Thread.currentThread().isInterrupted()) {
            Thread clearing = Daemons.named("abort").newThread(this::clearUp);
            clearing.start();
            Uninterruptibles.joinUninterruptibly(clearing, CLEARING_UP_AFTER_STOP);
        } else {
            clearUp();
        }
    }

    private void clearUp() {
        undecided.forEach(this::abortQuietly);
        driver.close();
    }

    private String transaction() {
        return "proofload-" + write.id();
    }

    private Write newWrite() {
        String id = ids.get();
        long now = System.currentTimeMillis();
        return new Write(id, id, values.get(), Map.of(), user, 0, now, now, Outcome.UNKNOWN, "");
    }

    /** It is tried once, so that a dead participant does not slow every later action. */
    private boolean abortQuietly(String transaction) {
        try {
            driver.abort(transaction);
        } catch (Exception e) {
            LoggerFactory.getLogger(Coordinator.class).warn("{} may be left prepared: {}", transaction, e.toString());
        }
        return true;
    }
}
