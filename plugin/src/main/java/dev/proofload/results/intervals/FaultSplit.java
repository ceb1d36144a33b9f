package dev.proofload.results.intervals;

import dev.proofload.results.Role;
import dev.proofload.results.Span;
import dev.proofload.results.measures.Cause;
import dev.proofload.results.measures.Distribution;
import dev.proofload.results.measures.Tally;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Parts the measured run into what its faults disturbed and what they did not. For one thread. */
final class FaultSplit {
    private final long longestRecovery;
    private final Tally undisturbed = new Tally();
    private final Map<RecoveryWatch, Slice> during = new HashMap<>();
    private final Map<RecoveryWatch, Map<Cause, Long>> excused = new HashMap<>();
    private Slice filling = new Slice();
    private long undisturbedMillis;
    private long undisturbedUserMillis;

    /** After {@code longestRecovery} milliseconds a healed fault explains nothing more. */
    FaultSplit(long longestRecovery) {
        this.longestRecovery = longestRecovery;
    }

    FaultSplit copy() {
        FaultSplit copy = new FaultSplit(longestRecovery);
        copy.addUndisturbed(undisturbed().asInterval());
        during.forEach((fault, slice) -> copy.during.put(fault, Slice.of(List.of(slice))));
        excused.forEach((fault, counts) -> copy.excused.put(fault, new HashMap<>(counts)));
        return copy;
    }

    /** Answers whether the interval was left out. Of several faults, the latest takes it, so that nothing counts twice. */
    boolean add(Interval interval, List<RecoveryWatch> latestFirst, boolean ended) {
        Span time = timeOf(interval);
        for (FaultData.Unavailable errors : interval.faults().errors()) {
            Span span = new Span(
                    errors.during().from(),
                    Math.min(
                            errors.during().to(),
                            Math.max(time.to(), errors.during().from())));
            latestFirst.stream()
                    .filter(fault -> explains(fault, span, ended))
                    .findFirst()
                    .ifPresent(fault -> excused.computeIfAbsent(fault, absent -> new HashMap<>())
                            .merge(
                                    Cause.of(errors.role(), errors.label(), errors.kind(), false),
                                    errors.count(),
                                    Long::sum));
        }
        Optional<RecoveryWatch> fault =
                latestFirst.stream().filter(one -> explains(one, time, ended)).findFirst();
        fault.ifPresent(one -> addDuring(one, interval));
        boolean leftOut = leavesOut(interval, latestFirst, ended);
        if (!leftOut) {
            addUndisturbed(interval);
        }
        return leftOut;
    }

    boolean leavesOut(Interval interval, List<RecoveryWatch> faults, boolean ended) {
        Span time = timeOf(interval);
        return faults.stream().anyMatch(fault -> explains(fault, time, ended))
                || holdsDelayedSample(interval.tally(), time, faults, ended);
    }

    void addUndisturbed(Interval interval) {
        undisturbed.add(interval.tally());
        undisturbedMillis +=
                Math.max(0, interval.active().to() - interval.active().from());
        undisturbedUserMillis += interval.userMillis();
    }

    /** Its stretches are put end to end, so that a throughput is right. */
    Slice undisturbed() {
        Slice slice = new Slice();
        slice.add(new Interval(
                0,
                undisturbedMillis == 0 ? Span.NONE : new Span(0, undisturbedMillis),
                undisturbedUserMillis,
                false,
                null,
                undisturbed));
        return slice;
    }

    FaultOutcome outcomeOf(RecoveryWatch fault) {
        return fault.outcome(during.getOrDefault(fault, new Slice()), excused.getOrDefault(fault, Map.of()));
    }

    static double slowest(Tally tally, Role role) {
        return tally.labels(role).values().stream()
                .flatMap(outcomes -> Stream.of(outcomes.ok(), outcomes.failed()))
                .filter(times -> times.count() > 0)
                .mapToDouble(Distribution::max)
                .max()
                .orElse(0);
    }

    private static Span timeOf(Interval interval) {
        return interval.active().isEmpty() ? new Span(interval.atMillis(), interval.atMillis()) : interval.active();
    }

    /** A request that a fault held up is counted when it ends, which may be long after others have recovered. */
    private boolean holdsDelayedSample(Tally tally, Span time, List<RecoveryWatch> faults, boolean ended) {
        double slowest = Math.max(slowest(tally, Role.SAMPLER), slowest(tally, Role.TRANSACTION));
        Span underWay = new Span(time.from() - (long) slowest, time.to());
        return faults.stream().anyMatch(fault -> slowest > fault.slowestBefore() && explains(fault, underWay, ended));
    }

    private boolean explains(RecoveryWatch fault, Span time, boolean ended) {
        if (time.to() <= fault.started().atMillis()
                || time.to() - fault.window().end() > longestRecovery) {
            return false;
        }
        return time.from() < fault.disturbed(ended).to();
    }

    private void addDuring(RecoveryWatch fault, Interval interval) {
        Slice slice = during.computeIfAbsent(fault, absent -> new Slice());
        if (!slice.equals(filling)) {
            filling.tally().pack();
            filling = slice;
        }
        Tally samples = new Tally();
        samples.label(Role.SAMPLER, "").add(interval.tally().total());
        slice.add(new Interval(interval.atMillis(), interval.active(), interval.userMillis(), false, null, samples));
    }
}
