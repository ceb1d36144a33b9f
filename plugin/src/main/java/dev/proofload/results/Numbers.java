package dev.proofload.results;

import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;

/** Numbers as people read them, the same in every locale. */
public final class Numbers {
    public static final String NOT_MEASURED = "not measured";

    private Numbers() {}

    /** About three significant digits, and every digit of the whole part. */
    public static String format(double value) {
        if (!Double.isFinite(value)) {
            return NOT_MEASURED;
        }
        double size = Math.abs(value);
        String pattern = size >= 100 ? "#,##0" : size >= 10 ? "0.#" : size >= 1 ? "0.##" : "0.###";
        return new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.ROOT)).format(value);
    }

    public static String format(double value, Metric.Unit unit) {
        if (!Double.isFinite(value)) {
            return NOT_MEASURED;
        }
        return switch (unit) {
            case COUNT -> format(value);
            case MILLIS -> format(value) + " ms";
            case PER_SECOND -> format(value) + "/s";
            case PERCENT -> format(value) + "%";
            case BYTES -> format(value / (1 << 20)) + " MB";
        };
    }

    /** "1 error", "2 errors". */
    public static String counted(long count, String noun) {
        return counted(count, noun, noun + "s");
    }

    public static String counted(long count, String one, String many) {
        return format((double) count) + " " + (count == 1 ? one : many);
    }
}
