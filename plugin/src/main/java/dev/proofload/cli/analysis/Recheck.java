package dev.proofload.cli.analysis;

import dev.proofload.results.Span;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.intervals.Interval;
import dev.proofload.results.measures.MeasureName;
import dev.proofload.results.measures.Measures;
import dev.proofload.results.measures.Tally;
import dev.proofload.results.storage.FolderCheck;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.settings.BadInputException;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** Makes the checks of a run's folder again, and puts their results in the place of the stored ones. For one thread. */
final class Recheck {
    private final Aggregate aggregate;
    private final Map<FolderCheck, Measures> stored = new LinkedHashMap<>();
    private long lastMillis;

    Recheck(Aggregate aggregate) {
        this.aggregate = aggregate;
        FolderCheck.all().forEach(check -> stored.put(check, new Measures()));
    }

    /** Adds the interval to the aggregate, without the results of the checks. */
    void add(Interval interval) {
        stored.forEach(
                (check, kept) -> interval.tally().measures().moveTo(kept, name -> check.owns(MeasureName.parse(name))));
        lastMillis = Math.max(lastMillis, interval.atMillis());
        aggregate.add(interval);
    }

    /** Call after the last interval. Where a check's files are gone, its stored results stand. */
    void check(RunFolder folder) {
        Tally results = new Tally();
        stored.forEach((check, kept) -> {
            try {
                results.measures()
                        .add(check.check(folder, aggregate.faults().windows()).orElse(kept));
            } catch (IOException e) {
                throw new BadInputException(
                        "Cannot check the run again: " + e.getMessage()
                                + "\nWithout that file in its folder, the results that the run stored are reported.",
                        e);
            }
        });
        if (!results.measures().names("").isEmpty()) {
            aggregate.add(new Interval(lastMillis, Span.NONE, 0, false, null, results));
        }
    }
}
