package dev.proofload.invariants;

import dev.proofload.concurrent.Daemons;
import dev.proofload.invariants.history.HistoryEvent;
import dev.proofload.invariants.history.HistorySource;
import dev.proofload.invariants.history.HistoryWriter;
import dev.proofload.invariants.history.InvariantKind;
import dev.proofload.invariants.history.InvariantRule;
import dev.proofload.invariants.history.KeyEffect;
import dev.proofload.invariants.history.KeyReading;
import dev.proofload.invariants.history.StoredText;
import dev.proofload.run.EngineGroup;
import dev.proofload.run.RunContext;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.NearMiss;
import dev.proofload.stores.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;

/**
 * A run's history. Any thread may record. A user only queues its event, and waits only when the disk is so far behind that
 * evidence would otherwise be dropped. The clock is read under the queue's lock, so the file is in the order of time, and
 * any start of it is a true history.
 */
public final class HistoryRecorder implements AutoCloseable {
    private static final int MOST_QUEUED = 100_000;
    private static final long WRITE_EVERY_MILLIS = 100;
    private static final int LONGEST_ANSWER = 200;

    private final RunContext run;
    private final Supplier<Path> path;
    private final HistoryFile file;
    private final long origin = System.nanoTime();
    private final Map<String, InvariantRule> rules = new ConcurrentHashMap<>();
    private final List<Runnable> finalReads = new CopyOnWriteArrayList<>();
    private final ScheduledExecutorService scribe =
            Executors.newSingleThreadScheduledExecutor(Daemons.named("history"));
    private final Lock queueing = new ReentrantLock();
    private final Lock writing = new ReentrantLock();
    private List<HistoryEvent> queued = new ArrayList<>();
    private volatile long begun;

    private HistoryRecorder(RunContext run, Function<String, Path> files) {
        this.run = run;
        path = () -> files.apply(HistorySource.FILE);
        file = new HistoryFile(run, path);
        long offset = run.engineGroup().map(EngineGroup::clockOffsetMillis).orElse(0L);
        queued.add(new HistoryEvent.Header(
                HistoryWriter.FORMAT,
                run.id(),
                run.engineIndex(),
                run.share().engines(),
                System.currentTimeMillis() + offset));
    }

    /** The function says where a file of a given name may be made, and is not asked before the first operation. */
    public static HistoryRecorder of(RunContext run, Function<String, Path> files) {
        return run.resource(HistoryRecorder.class, "", () -> new HistoryRecorder(run, files).start());
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private HistoryRecorder start() {
        run.onEnd(RunContext.Stage.FINAL_CHECKS, this::finish);
        scribe.scheduleWithFixedDelay(
                this::writeOnceBegun, WRITE_EVERY_MILLIS, WRITE_EVERY_MILLIS, TimeUnit.MILLISECONDS);
        return this;
    }

    /** Call before the load. The same rule may be declared again; another of the same name is bad input. */
    public void declare(InvariantRule rule) {
        InvariantRule known = rules.putIfAbsent(rule.name(), rule);
        if (known == null) {
            run.meters().counter(InvariantMeasures.Declaration.measureOf(rule));
            record(time -> new HistoryEvent.Declared(rule));
        } else if (!known.equals(rule)) {
            throw new BadInputException("Two invariants are named \"" + rule.name() + "\". Give each its own name.");
        }
    }

    /** Refuses an invariant that is not declared, and one of another kind than the verb's. */
    public InvariantRule rule(String name, KeyEffect.Verb verb) {
        InvariantRule rule = rules.get(name);
        if (rule == null) {
            throw new BadInputException("There is no invariant \"" + name + "\"."
                    + NearMiss.suggestion(name, rules.keySet())
                    + (rules.isEmpty()
                            ? " The plan declares none."
                            : " The plan declares " + String.join(", ", new TreeSet<>(rules.keySet())) + "."));
        }
        if (rule.kind() != verb.kind()) {
            throw new BadInputException("\"" + verb + "\" is for an invariant of the kind " + verb.kind() + ", and \""
                    + name + "\" is of the kind " + rule.kind() + ".");
        }
        return rule;
    }

    /** Call before anything is sent. Returns the operation's id. An operation that never ends is unknown. */
    public long begin(String user, String step, List<KeyEffect> effects) {
        List<KeyEffect> stored = stored(effects);
        String label = run.secrets().maskKnown(step);
        long id;
        queueing.lock();
        try {
            id = begun;
            begun = id + 1;
            queued.add(new HistoryEvent.Began(id, now(), user, label, stored));
        } finally {
            queueing.unlock();
        }
        return id;
    }

    /** For an operation that was sent once. */
    public void end(long operation, Outcome outcome, String answer, List<KeyEffect> found) {
        end(operation, outcome, answer, 1, found);
    }

    /**
     * Call once, after the last reply of all attempts.
     *
     * @param answer a few words for a story, such as the status code
     * @param attempts how often it was sent, in retries and copies
     * @param found the claims and reads for which the reply had a value
     */
    public void end(long operation, Outcome outcome, String answer, int attempts, List<KeyEffect> found) {
        List<KeyEffect> stored = stored(found);
        String shown = answer.length() > LONGEST_ANSWER
                ? run.secrets().excerpt(answer, LONGEST_ANSWER)
                : run.secrets().maskKnown(answer);
        record(time -> new HistoryEvent.Ended(operation, time, outcome, shown, attempts, stored));
    }

    /** The key must have been read before any user of any engine started. */
    public void first(KeyReading reading) {
        KeyReading stored = stored(reading);
        record(time -> new HistoryEvent.FirstReading(time, stored));
    }

    /** Runs when the load is over, before the history is checked. */
    public void onFinalReads(Runnable reads) {
        finalReads.add(reads);
    }

    /**
     * The key must have been read after all users of all engines had ended.
     *
     * @param beganNanos {@link System#nanoTime} just before the reader asked
     */
    public void last(KeyReading reading, long beganNanos) {
        // Engines that are stopped early do not wait for one another.
        boolean unsure = run.share().engines() > 1 && run.isStopping();
        KeyReading stored = stored(
                unsure
                        ? KeyReading.unreadable(
                                reading.invariant(),
                                reading.key(),
                                "the run was stopped, and other engines may still have been changing it")
                        : reading);
        record(time -> new HistoryEvent.FinalReading(beganNanos - origin, time, stored));
    }

    @Override
    public void close() {
        scribe.shutdown();
        writeOnceBegun();
        writing.lock();
        try {
            file.close();
        } finally {
            writing.unlock();
        }
    }

    private void finish() {
        finalReads.forEach(Runnable::run);
        record(HistoryEvent.Finished::new);
        writeQueued();
        close();
        if (!Files.exists(path.get())) {
            return;
        }
        run.engineGroup().ifPresentOrElse(engines -> engines.deliver(HistorySource.FILE), this::check);
    }

    private void check() {
        Failable.call(() -> StoredHistoryCheck.check(
                        List.of(path.get()), run.recorder().faults().windows()))
                .ifPresent(run.meters()::add);
    }

    private long now() {
        return System.nanoTime() - origin;
    }

    private void record(LongFunction<HistoryEvent> atTime) {
        boolean full;
        queueing.lock();
        try {
            queued.add(atTime.apply(now()));
            full = queued.size() >= MOST_QUEUED;
        } finally {
            queueing.unlock();
        }
        if (full) {
            writeOnceBegun();
        }
    }

    /** Until users have started, the run may have no folder. */
    private void writeOnceBegun() {
        if (begun > 0) {
            writeQueued();
        }
    }

    private void writeQueued() {
        writing.lock();
        try {
            file.append(takeQueued());
        } finally {
            writing.unlock();
        }
    }

    private List<HistoryEvent> takeQueued() {
        queueing.lock();
        try {
            List<HistoryEvent> taken = queued;
            queued = new ArrayList<>(taken.size());
            return taken;
        } finally {
            queueing.unlock();
        }
    }

    private List<KeyEffect> stored(List<KeyEffect> effects) {
        List<KeyEffect> stored = new ArrayList<>(effects.size());
        for (KeyEffect effect : effects) {
            InvariantKind kind = rule(effect.invariant(), effect.verb()).kind();
            stored.add(new KeyEffect(
                    effect.invariant(), effect.verb(), stored(effect.key()), stored(kind, effect.value())));
        }
        return stored;
    }

    private KeyReading stored(KeyReading reading) {
        InvariantRule rule = rules.get(reading.invariant());
        if (rule == null) {
            throw new IllegalArgumentException("the invariant " + reading.invariant() + " is not declared");
        }
        String problem = reading.problem();
        return new KeyReading(
                rule.name(),
                stored(reading.key()),
                stored(rule.kind(), reading.value()),
                problem == null ? null : run.secrets().excerpt(problem, 2 * LONGEST_ANSWER));
    }

    /** A counter's amounts are added up, and so cannot be masked. */
    private @Nullable String stored(InvariantKind kind, @Nullable String value) {
        return value == null || kind == InvariantKind.COUNTER ? value : stored(value);
    }

    private String stored(String text) {
        return StoredText.of(run.id(), text, run.secrets().maskKnown(text));
    }
}
