package dev.proofload.invariants;

import dev.proofload.invariants.history.HistoryEvent;
import dev.proofload.invariants.history.HistoryWriter;
import dev.proofload.invariants.history.KeyEffect;
import dev.proofload.invariants.history.OutcomeCounts;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.run.RunContext;
import dev.proofload.run.recorder.Meters;
import dev.proofload.stores.Outcome;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes a run's events to its history, and counts their outcomes for whoever watches. For one thread at a time. */
final class HistoryFile {
    private final RunContext run;
    private final Supplier<Path> path;
    private final Map<Long, List<KeyEffect>> open = new HashMap<>();
    private final Map<String, OutcomeCounts> uncounted = new HashMap<>();
    private @Nullable OutputStream stream;
    private @Nullable HistoryWriter writer;
    private boolean closed;

    HistoryFile(RunContext run, Supplier<Path> path) {
        this.run = run;
        this.path = path;
    }

    void append(List<HistoryEvent> events) {
        if (closed) {
            return;
        }
        // A history with a gap would raise false alarms, so nothing may follow a failure of any kind.
        closed = true;
        try {
            if (writer == null) {
                stream = Files.newOutputStream(path.get(), StandardOpenOption.CREATE_NEW);
                writer = new HistoryWriter(stream);
            }
            for (HistoryEvent event : events) {
                writer.write(event);
                follow(event);
            }
            writer.flush();
            closed = false;
        } catch (IOException e) {
            run.stop(RunFolder.cannotWrite(path.get(), e));
        }
        uncounted.forEach(this::count);
        uncounted.clear();
    }

    /** The writer is left alone: after a failure, it would write again what it still holds. */
    void close() {
        closed = true;
        try {
            if (stream != null) {
                stream.close();
            }
        } catch (IOException e) {
            run.report(RunFolder.cannotWrite(path.get(), e));
        }
    }

    private void follow(HistoryEvent event) {
        if (event instanceof HistoryEvent.Began began) {
            open.put(began.id(), began.effects());
        } else if (event instanceof HistoryEvent.Ended ended) {
            List<KeyEffect> effects = open.remove(ended.id());
            OutcomeCounts.forEachInvariant(
                    effects == null ? List.of() : effects,
                    invariant -> uncounted
                            .computeIfAbsent(invariant, absent -> new OutcomeCounts())
                            .add(ended.outcome(), ended.attempts()));
        }
    }

    private void count(String invariant, OutcomeCounts counts) {
        Meters meters = run.meters();
        for (Outcome outcome : Outcome.values()) {
            meters.counter(InvariantMeasures.exported(outcome, invariant)).add(counts.of(outcome));
            meters.counter(InvariantMeasures.exported(InvariantMeasures.OPERATIONS, invariant))
                    .add(counts.of(outcome));
        }
        meters.counter(InvariantMeasures.exported(InvariantMeasures.RESENT, invariant))
                .add(counts.resent());
    }
}
