package dev.proofload.testing;

import dev.proofload.results.ErrorKind;
import dev.proofload.results.Example;
import dev.proofload.results.Role;
import dev.proofload.results.RunInfo;
import dev.proofload.results.Span;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.intervals.Interval;
import dev.proofload.results.intervals.LoadStep;
import dev.proofload.results.measures.Tally;
import dev.proofload.verdict.Judge;
import dev.proofload.verdict.Summary;
import java.util.List;
import java.util.Map;

/** Makes a run's data by hand, for what needs no engine. */
public final class Runs {
    public static final long START = 1_800_000_000_000L;

    private Runs() {}

    public static RunInfo info(String... limits) {
        return new RunInfo("id", "plan", START, false, "", "", List.of(limits), Map.of(), Map.of());
    }

    /** The given second of a run, in which this many users were live throughout. */
    public static Interval second(int second, int users, Tally tally) {
        long from = START + second * 1000L;
        return new Interval(from, new Span(from, from + 1000), users * 1000L, false, null, tally);
    }

    public static Interval inStep(Interval interval, LoadStep step) {
        return new Interval(
                interval.atMillis(), interval.active(), interval.userMillis(), false, step, interval.tally());
    }

    public static Tally successes(Tally tally, Role role, String label, int count, double millis) {
        for (int sample = 0; sample < count; sample++) {
            tally.label(role, label).succeeded(Math.round(millis * 1000));
        }
        return tally;
    }

    public static Tally failures(Tally tally, Role role, String label, int count, ErrorKind kind) {
        for (int sample = 0; sample < count; sample++) {
            tally.label(role, label).failed(1000, kind, () -> new Example(START, label + " went wrong"));
        }
        return tally;
    }

    /** The verdict on a run of one second. */
    public static Summary judge(Tally tally, String... limits) {
        return judge(List.of(second(0, 1, tally)), limits);
    }

    public static Summary judge(List<Interval> intervals, String... limits) {
        Aggregate aggregate = new Aggregate();
        intervals.forEach(aggregate::add);
        return Judge.judge(info(limits), aggregate);
    }
}
