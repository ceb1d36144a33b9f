package dev.proofload.results.intervals;

import dev.proofload.results.Span;
import dev.proofload.results.measures.MeasureName;
import dev.proofload.results.measures.Measures;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * One fault, from its start until its heal had ended. Times are epoch milliseconds, on the controller's clock.
 *
 * @param end {@link #NEVER} while it is not healed
 */
public record FaultWindow(String name, int number, long start, long end) {
    public static final long NEVER = Long.MAX_VALUE;

    private static final String ANOMALIES = Measures.INTERNAL + "faults.anomalies";
    private static final String ANOMALIES_BEFORE = Measures.INTERNAL + "faults.anomaliesBefore";
    private static final String KIND = "kind";

    /**
     * The counter for an anomaly of an operation: that of the latest fault which the operation overlapped, or else that
     * of the first fault after it, since a crash loses what was written before it.
     *
     * @param windows in the order of their starts
     * @param kind as a summary names it, such as {@code lost}
     */
    public static Optional<String> anomalyCounter(List<FaultWindow> windows, Span operation, String kind) {
        return windows.stream()
                .filter(window -> window.start <= operation.to() && operation.from() <= window.end)
                .reduce((earlier, later) -> later)
                .map(window -> window.counters(ANOMALIES))
                .or(() -> windows.stream()
                        .filter(window -> window.start > operation.to())
                        .findFirst()
                        .map(window -> window.counters(ANOMALIES_BEFORE)))
                .map(name -> MeasureName.tagged(name, KIND, kind));
    }

    /** Whether this is some fault's counter for anomalies of that kind. */
    public static boolean countsAnomalies(MeasureName measure, String kind) {
        return measure.base().startsWith(ANOMALIES) && measure.tag(KIND).equals(kind);
    }

    /** Of the operations that were made in it, by kind. */
    public Map<String, Long> anomalies(Measures whole) {
        return byKind(whole, ANOMALIES);
    }

    /** Of those that were made before it, and after any earlier fault. */
    public Map<String, Long> anomaliesBefore(Measures whole) {
        return byKind(whole, ANOMALIES_BEFORE);
    }

    private Map<String, Long> byKind(Measures whole, String base) {
        Map<String, Long> counts = new TreeMap<>();
        whole.names(counters(base) + ";")
                .forEach(name -> counts.put(MeasureName.parse(name).tag(KIND), whole.counter(name)));
        return counts;
    }

    private String counters(String base) {
        return MeasureName.tagged(MeasureName.tagged(base, "fault", name), "number", Integer.toString(number));
    }
}
