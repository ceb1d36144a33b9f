package dev.proofload.results.measures;

/** Readings of something that goes up and down. */
public record Gauge(long count, double sum, double min, double max) {

    public static Gauge of(double value) {
        return new Gauge(1, value, value, value);
    }

    public Gauge plus(Gauge other) {
        return new Gauge(count + other.count, sum + other.sum, Math.min(min, other.min), Math.max(max, other.max));
    }

    public double mean() {
        return sum / count;
    }
}
