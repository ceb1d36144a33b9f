package dev.proofload.atomicity;

import dev.proofload.atomicity.check.CheckerState;
import dev.proofload.atomicity.check.LiveChecks;
import dev.proofload.atomicity.check.SettleTimes;
import dev.proofload.atomicity.check.SpotCheck;
import dev.proofload.atomicity.check.Sweep;
import dev.proofload.atomicity.check.Time;
import dev.proofload.atomicity.check.Write;
import dev.proofload.atomicity.read.Participants;
import dev.proofload.concurrent.Daemons;
import dev.proofload.results.Finding;
import dev.proofload.results.Numbers;
import dev.proofload.run.RunContext;
import dev.proofload.settings.BadInputException;
import dev.proofload.stores.Outcome;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The checking of a run's writes against one set of participants. Users only queue their writes, from any thread; one
 * thread keeps the journal, another follows writes beside the load, and the thread that ends the run sweeps.
 */
public final class WriteChecker implements AutoCloseable {
    private static final int MOST_UNJOURNALED = 100_000;
    private static final long JOURNAL_EVERY_MILLIS = 100;
    private static final long WATCH_EVERY_MILLIS = 20;

    private final RunContext run;
    private final Participants participants;
    private final SettleTimes settleTimes;
    private final Journal journal;
    private final CheckRecorder checkRecorder;
    private final CheckerState checkerState;
    private final LiveChecks watch;
    private final Consumer<String> console;
    private final BlockingQueue<Write> unjournaled = new ArrayBlockingQueue<>(MOST_UNJOURNALED);
    private final BlockingQueue<Write> fresh = new ArrayBlockingQueue<>(LiveChecks.MOST_FOLLOWED);
    private final Thread scribe = Daemons.named("journal").newThread(this::keepJournal);
    private final Thread watcher = Daemons.named("watch").newThread(this::watch);
    private final AtomicReference<@Nullable Write> first = new AtomicReference<>();
    private final AtomicBoolean waitAnnounced = new AtomicBoolean();
    private final FirstWrite firstWrite;
    private volatile boolean loadOver;
    private volatile boolean closed;
    private volatile long backlog;

    /** Gets the first acknowledged write, on the thread that follows writes. */
    public interface FirstWrite {
        void accept(Write write, BooleanSupplier loadOver);
    }

    private WriteChecker(
            RunContext run,
            Participants participants,
            SettleTimes settleTimes,
            Journal journal,
            FirstWrite firstWrite,
            Consumer<String> console) {
        this.firstWrite = firstWrite;
        this.run = run;
        this.participants = participants;
        this.settleTimes = settleTimes;
        this.journal = journal;
        this.console = console;
        checkRecorder = new CheckRecorder(run, journal, this::leftOpen);
        checkerState = new CheckerState(participants, settleTimes, checkRecorder);
        watch = new LiveChecks(checkerState, Time.REAL);
    }

    /** Takes over the participants, and closes them. */
    public static WriteChecker start(
            RunContext run,
            Participants participants,
            SettleTimes settleTimes,
            Path journalFile,
            FirstWrite firstWrite,
            Consumer<String> console) {
        Journal journal;
        try {
            journal = new Journal(journalFile, run.id(), participants.names());
        } catch (IOException e) {
            participants.close();
            throw new BadInputException("Cannot write the journal " + journalFile + ": " + e, e);
        }
        WriteChecker checker = new WriteChecker(run, participants, settleTimes, journal, firstWrite, console);
        run.meters().counter(AtomicitySection.SWEEPS_DUE).increment();
        run.onEnd(RunContext.Stage.FINAL_CHECKS, checker::sweep);
        checker.scribe.start();
        checker.watcher.start();
        return checker;
    }

    public LongSupplier backlog() {
        return () -> backlog + fresh.size();
    }

    /** Never waits, unless the disk is so far behind that evidence would otherwise be dropped. */
    public void record(Write write) {
        checkRecorder.attempted(write);
        while (!unjournaled.offer(write)) {
            writeQueued();
        }
        if (first.get() == null && write.outcome() == Outcome.ACKNOWLEDGED) {
            first.compareAndSet(null, write);
        }
        if (!fresh.offer(write)) {
            checkRecorder.skipped(1);
        }
    }

    /** Reads the write now, on this thread. Empty when it stands as it should. */
    public Optional<String> checkAtOnce(Write write, boolean retried) {
        return participants.canTrace(write)
                ? SpotCheck.complaint(write, retried, participants, settleTimes.settle(), Time.REAL, run::isStopping)
                        .map(run.secrets()::mask)
                : Optional.of("This write cannot be traced: it lacks an id or a value that a participant needs.");
    }

    @Override
    public void close() throws IOException {
        closed = true;
        watcher.interrupt();
        participants.close();
        try (journal) {
            writeQueued();
        }
    }

    private void keepJournal() {
        try {
            while (!closed) {
                writeQueued();
                Time.REAL.pause(JOURNAL_EVERY_MILLIS);
            }
        } catch (UncheckedIOException e) {
            run.stop(Finding.inconclusive("cannot-write", "Cannot write the journal of writes: " + e.getMessage()));
        }
    }

    private void writeQueued() {
        synchronized (journal) {
            List<Write> queued = new ArrayList<>();
            unjournaled.drainTo(queued);
            queued.forEach(journal::add);
            journal.flush();
        }
    }

    private void watch() {
        try {
            long lastRound = Long.MAX_VALUE;
            boolean handedOn = false;
            while (!closed && (!loadOver || !fresh.isEmpty() || watch.isWaiting()) && Time.REAL.now() < lastRound) {
                watch.step(fresh);
                Write write = first.get();
                if (write != null && !handedOn) {
                    handedOn = true;
                    firstWrite.accept(write, () -> loadOver || closed);
                }
                backlog = watch.size();
                lastRound = loadOver ? Math.min(lastRound, Time.REAL.now() + settleTimes.settle()) : lastRound;
                Time.REAL.pause(WATCH_EVERY_MILLIS);
            }
        } catch (RuntimeException e) {
            if (!closed) {
                run.report(Finding.inconclusive("recording-failed", "The checks beside the load failed: " + e));
            }
        }
    }

    private void sweep() {
        loadOver = true;
        try {
            watcher.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the final sweep was interrupted");
        }
        checkRecorder.skipped(fresh.size());
        fresh.clear();
        writeQueued();
        checkRecorder.close(Sweep.run(checkerState, journal::replay, Time.REAL));
        participants.findings(settleTimes).forEach(run::report);
        backlog = 0;
        journal.flush();
    }

    private void leftOpen(long writes) {
        backlog = writes;
        if (writes > 0 && !waitAnnounced.getAndSet(true)) {
            console.accept("Rereading " + Numbers.counted(writes, "write") + " until none has changed for "
                    + Numbers.format(settleTimes.recovery() / 1000.0) + " s.");
        }
    }
}
