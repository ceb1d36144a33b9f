package dev.proofload.atomicity;

import dev.proofload.atomicity.check.CheckListener;
import dev.proofload.atomicity.check.Reading;
import dev.proofload.atomicity.check.SweepCounts;
import dev.proofload.atomicity.check.Write;
import dev.proofload.atomicity.check.WriteStatus;
import dev.proofload.run.RunContext;
import dev.proofload.run.recorder.Meters;
import dev.proofload.stores.Outcome;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/** Puts what the checker learns into the run's meters and the journal. Safe for any thread. */
final class CheckRecorder implements CheckListener {
    private static final int MOST_LEVELS = 12;
    private static final int BANDS = 10;

    private final RunContext run;
    private final Meters meters;
    private final Journal journal;
    private final LongConsumer open;
    private final Meters.Counter writes;
    private final Map<Outcome, Meters.Counter> outcomes = new EnumMap<>(Outcome.class);
    private final Map<Outcome, LongAdder> attempts = new EnumMap<>(Outcome.class);

    CheckRecorder(RunContext run, Journal journal, LongConsumer open) {
        this.run = run;
        this.meters = run.meters();
        this.journal = journal;
        this.open = open;
        writes = meters.counter(AtomicitySection.WRITES);
        for (Outcome outcome : Outcome.values()) {
            outcomes.put(outcome, meters.counter(AtomicitySection.PREFIX + outcome));
            attempts.put(outcome, new LongAdder());
        }
    }

    void attempted(Write write) {
        writes.increment();
        Objects.requireNonNull(outcomes.get(write.outcome())).increment();
        Objects.requireNonNull(attempts.get(write.outcome())).increment();
    }

    @Override
    public void read(Write write, String participant, Reading reading) {
        journal.add(new Journal.Read(
                write.name(),
                participant,
                reading.started(),
                reading.presence(),
                run.secrets().mask(reading.detail())));
    }

    @Override
    public void visible(long atLeast, long atMost) {
        meters.timer(AtomicitySection.VISIBLE).recordNanos(atMost * 1_000_000);
        meters.timer(AtomicitySection.STILL_MISSING).recordNanos(atLeast * 1_000_000);
    }

    @Override
    public void skipped(int count) {
        meters.counter(AtomicitySection.SKIPPED).add(count);
    }

    @Override
    public void open(long count) {
        open.accept(count);
    }

    @Override
    public void anomaly(Write write, WriteStatus kind) {
        journal.add(new Journal.Anomaly(write.name(), kind.key()));
        run.recorder()
                .faults()
                .anomalyCounter(write.sent(), write.answered(), kind.key())
                .ifPresent(name -> meters.counter(name).increment());
    }

    void close(SweepCounts sweepCounts) {
        Stream.concat(AtomicitySection.VERDICTS.stream(), AtomicitySection.UNKNOWN_OUTCOMES.stream())
                .forEach(name -> meters.counter(AtomicitySection.PREFIX + name).add(sweepCounts.total(name)));
        // A counter never goes down, so the attempts that turned out to be retries are counted apart.
        attempts.forEach((outcome, count) -> meters.counter(AtomicitySection.RETRIES + outcome)
                .add(count.sum() - sweepCounts.total(outcome.toString())));
        for (WriteStatus kind : WriteStatus.ANOMALIES) {
            sweepCounts
                    .examples(kind)
                    .forEach(example -> meters.example(AtomicitySection.EXAMPLE + kind.key(), example));
        }
        SortedMap<Integer, Map<String, Long>> byUsers = sweepCounts.byUsers();
        byUsers.forEach((users, counts) -> {
            int band = byUsers.size() <= MOST_LEVELS ? 1 : (byUsers.lastKey() + BANDS - 1) / BANDS;
            int level = Math.min(byUsers.lastKey(), (users + band - 1) / band * band);
            counts.forEach((name, count) ->
                    meters.counter(AtomicityTables.atLevel(name, level)).add(count));
        });
        sweepCounts.findings().forEach(run::report);
        meters.counter(AtomicitySection.SWEEPS_ENDED).increment();
    }
}
