package dev.proofload.verdict;

import dev.proofload.results.ErrorKind;
import dev.proofload.results.Metric;
import dev.proofload.results.Metric.Unit;
import dev.proofload.results.measures.Outcomes;
import java.util.List;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The metrics that the total and every label have. Times are those of all samples, failed ones included. */
public final class SampleMetrics {
    public static final String ERRORS = "errors";
    public static final String WRONG = "wrong";
    static final List<String> ERROR_NAMES = Stream.concat(
                    Stream.of(ERRORS, WRONG), Stream.of(ErrorKind.values()).map(SampleMetrics::errorsOf))
            .toList();
    static final List<String> USUAL_NAMES =
            List.of("mean", "min", "max", "median", "p50", "p90", "p95", "p99", "throughput", "count");

    private static final Pattern PERCENTILE = Pattern.compile("p([1-9]\\d?(\\.\\d{1,4})?|100)");

    private SampleMetrics() {}

    public static boolean includes(Metric metric) {
        return !units(metric.name()).isEmpty();
    }

    /** The units that the name comes in; none when it is not one of these metrics. */
    static List<Unit> units(String name) {
        if (ERROR_NAMES.contains(name)) {
            return List.of(Unit.COUNT, Unit.PERCENT);
        }
        return switch (name) {
            case "count" -> List.of(Unit.COUNT);
            case "throughput" -> List.of(Unit.PER_SECOND);
            case "mean", "min", "max" -> List.of(Unit.MILLIS);
            default -> percent(name).isPresent() ? List.of(Unit.MILLIS) : List.of();
        };
    }

    static OptionalDouble percent(String name) {
        Matcher percentile = PERCENTILE.matcher(name.equals("median") ? "p50" : name);
        return percentile.matches()
                ? OptionalDouble.of(Double.parseDouble(percentile.group(1)))
                : OptionalDouble.empty();
    }

    static double value(Metric metric, Outcomes outcomes, double seconds) {
        return switch (metric.name()) {
            case "count" -> (double) outcomes.count();
            case "throughput" -> outcomes.count() / seconds;
            case "mean" -> outcomes.all().mean();
            case "min" -> outcomes.all().min();
            case "max" -> outcomes.all().max();
            default -> outcomes.all().percentile(percent(metric.name()).orElseThrow());
        };
    }

    static String errorsOf(ErrorKind kind) {
        return ERRORS + "." + kind;
    }

    static double errors(Metric metric, long errors, long count) {
        return metric.unit() == Unit.PERCENT ? 100.0 * errors / count : (double) errors;
    }
}
