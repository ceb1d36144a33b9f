package dev.proofload.results;

/** A figure that a limit can name. One name may come in two units, as errors do: a count and a share. */
public record Metric(String name, Unit unit) {

    /** Values are held in milliseconds, per second, percent and bytes. */
    public enum Unit {
        COUNT,
        MILLIS,
        PER_SECOND,
        PERCENT,
        BYTES
    }

    /** Whether the figure is about speed, which a smoke run or an overloaded generator cannot judge. */
    public boolean isSpeed() {
        return unit == Unit.MILLIS || unit == Unit.PER_SECOND;
    }
}
