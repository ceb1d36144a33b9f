package dev.proofload.results.measures;

/** The usual figures of some durations, in milliseconds and per second. NaN is "not measured". */
public record Figures(
        long count,
        double throughput,
        double mean,
        double min,
        double p50,
        double p90,
        double p95,
        double p99,
        double max) {

    public static Figures of(Distribution durations, double seconds) {
        return new Figures(
                durations.count(),
                durations.count() / seconds,
                durations.mean(),
                durations.min(),
                durations.percentile(50),
                durations.percentile(90),
                durations.percentile(95),
                durations.percentile(99),
                durations.max());
    }
}
