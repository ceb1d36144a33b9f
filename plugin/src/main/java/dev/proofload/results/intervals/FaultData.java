package dev.proofload.results.intervals;

import dev.proofload.results.ErrorKind;
import dev.proofload.results.Role;
import dev.proofload.results.Span;
import java.util.List;
import java.util.stream.Stream;

/**
 * What an interval of a run with faults holds beyond its tally.
 *
 * @param errors those of the tally's errors that a fault can excuse
 */
public record FaultData(List<FaultEvent> events, List<Unavailable> errors) {
    public static final FaultData NONE = new FaultData(List.of(), List.of());

    /**
     * Errors of availability that are alike.
     *
     * @param during when the target was found unavailable, as nearly as is known
     */
    public record Unavailable(Role role, String label, ErrorKind kind, Span during, long count) {}

    /** Every engine records every event, so those are taken once. */
    public FaultData plus(FaultData other) {
        return new FaultData(
                Stream.concat(events.stream(), other.events.stream()).distinct().toList(),
                Stream.concat(errors.stream(), other.errors.stream()).toList());
    }

    public FaultData movedBack(long millis) {
        return new FaultData(
                events.stream().map(event -> event.movedBack(millis)).toList(),
                errors.stream()
                        .map(some -> new Unavailable(
                                some.role,
                                some.label,
                                some.kind,
                                new Span(some.during.from() - millis, some.during.to() - millis),
                                some.count))
                        .toList());
    }
}
