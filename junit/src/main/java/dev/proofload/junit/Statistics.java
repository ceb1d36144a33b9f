package dev.proofload.junit;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.NoSuchElementException;

/**
 * The samples of a run or of one label, failed ones included. A figure that was not measured, such as a percentile of no
 * samples, throws {@link NoSuchElementException}, so that no assertion passes on it.
 */
public final class Statistics {
    private final String subject;
    private final JsonNode figures;

    Statistics(String subject, JsonNode figures) {
        this.subject = subject;
        this.figures = figures;
    }

    public long count() {
        return figure("count").longValue();
    }

    public long errors() {
        return figure("errors").longValue();
    }

    /** Samples per second. */
    public double throughput() {
        return figure("throughput").doubleValue();
    }

    public Duration mean() {
        return time("mean");
    }

    public Duration min() {
        return time("min");
    }

    public Duration p50() {
        return time("p50");
    }

    public Duration p90() {
        return time("p90");
    }

    public Duration p95() {
        return time("p95");
    }

    public Duration p99() {
        return time("p99");
    }

    public Duration max() {
        return time("max");
    }

    @Override
    public String toString() {
        return subject + ": " + figures;
    }

    private Duration time(String name) {
        return Duration.ofNanos(Math.round(figure(name).doubleValue() * 1e6));
    }

    private JsonNode figure(String name) {
        if (!figures.path(name).isNumber()) {
            throw new NoSuchElementException("The run did not measure " + name + " of " + subject + ".");
        }
        return figures.path(name);
    }
}
