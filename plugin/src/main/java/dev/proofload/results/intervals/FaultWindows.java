package dev.proofload.results.intervals;

import com.google.common.collect.Lists;
import dev.proofload.results.Metric;
import dev.proofload.results.Span;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.Stream;

/**
 * The fold over a run's faults. Unlike the rest of an {@link Aggregate} it needs the intervals in the order of time, and each
 * event no later than the samples that it affects. It holds back the few seconds of which it cannot yet tell whether the
 * system had recovered. A run without faults costs it nothing. Not safe for several threads.
 */
public final class FaultWindows {
    /** With a limit on it, a fault excuses errors until the recovery however long that takes. */
    public static final Metric RECOVERY = new Metric("faults.recovery", Metric.Unit.MILLIS);

    public static final Duration USUAL_LONGEST_RECOVERY = Duration.ofSeconds(60);

    private final List<RecoveryWatch> latestFirst = new ArrayList<>();
    private final Queue<RecoveryWatch> notReached = new ArrayDeque<>();
    private final Queue<Interval> held = new ArrayDeque<>();

    /** Limits can be added to a stored run, so both readings are kept. */
    private final FaultSplit capped = new FaultSplit(USUAL_LONGEST_RECOVERY.toMillis());

    private final FaultSplit uncapped = new FaultSplit(Long.MAX_VALUE);
    private boolean disturbed;

    /**
     * What the faults did, in the order of their starts.
     *
     * @param undisturbed the measured run without the faults' windows and recoveries
     */
    public record Reading(List<FaultOutcome> faults, Slice undisturbed) {
        /** The slice less the errors that the faults excuse. It is good for counts only. */
        public Slice excuseIn(Slice measured) {
            Slice rest = Slice.of(List.of(measured));
            faults.forEach(fault -> rest.tally().forget(fault.excused()));
            return rest;
        }
    }

    /** {@code measured} is what came before the interval. */
    void add(Interval interval, Slice measured) {
        if (isEmpty() && !interval.faults().events().isEmpty()) {
            Stream.of(capped, uncapped).forEach(split -> split.addUndisturbed(measured.asInterval()));
        }
        interval.faults().events().forEach(this::follow);
        if (isEmpty() || interval.warmUp()) {
            return;
        }
        if (!interval.active().isEmpty()) {
            while (!notReached.isEmpty()
                    && notReached.element().started().atMillis()
                            < interval.active().to()) {
                latestFirst.forEach(RecoveryWatch::settle);
                release();
                notReached.remove().compareWith(capped.undisturbed());
            }
            latestFirst.forEach(fault -> fault.add(interval));
        }
        held.add(interval);
        release();
    }

    public boolean isEmpty() {
        return latestFirst.isEmpty();
    }

    /** In the order of their starts. */
    public List<FaultWindow> windows() {
        return Lists.reverse(latestFirst).stream().map(RecoveryWatch::window).toList();
    }

    /** Whether the latest interval may belong to a fault. */
    public boolean isDisturbed() {
        return disturbed || !held.isEmpty();
    }

    /** Whether the time lies in a fault's window or recovery, if the run ends here. */
    public boolean disturbs(Span time) {
        return latestFirst.stream()
                .map(fault -> fault.disturbed(true))
                .anyMatch(fault -> time.to() > fault.from() && time.from() < fault.to());
    }

    /** Whether limits on time leave out this interval, which has been added before. */
    public boolean leavesOut(Interval interval) {
        return capped.leavesOut(interval, latestFirst, true);
    }

    /** As it stands if the run ends here. More intervals may still be added. */
    public Reading read(boolean recoveryIsLimited) {
        FaultSplit split = (recoveryIsLimited ? uncapped : capped).copy();
        held.forEach(interval -> split.add(interval, latestFirst, true));
        return new Reading(
                Lists.reverse(latestFirst).stream().map(split::outcomeOf).toList(), split.undisturbed());
    }

    private void follow(FaultEvent event) {
        Optional<RecoveryWatch> known = latestFirst.stream()
                .filter(fault -> fault.started().isOfSameFault(event))
                .findFirst();
        if (event.kind() != FaultEvent.Kind.STARTED) {
            known.ifPresent(fault -> fault.heal(event));
        } else if (known.isEmpty()) {
            RecoveryWatch fault = new RecoveryWatch(event);
            latestFirst.add(0, fault);
            notReached.add(fault);
        }
    }

    private void release() {
        long undecided = latestFirst.stream()
                .mapToLong(RecoveryWatch::undecidedFrom)
                .min()
                .orElseThrow();
        while (!held.isEmpty() && held.element().active().to() <= undecided) {
            Interval interval = held.remove();
            uncapped.add(interval, latestFirst, false);
            disturbed = capped.add(interval, latestFirst, false);
        }
    }
}
