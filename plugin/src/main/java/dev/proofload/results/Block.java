package dev.proofload.results;

import java.util.List;

/** A piece of a report that every renderer can show without knowing what it is about. All text is plain text. */
public sealed interface Block {

    record Text(String text) implements Block {}

    /** Text whose lines and spacing matter, such as a screen's outline. */
    record Listing(String title, String text) implements Block {}

    /** Cells are text, numbers or a {@link Link}; a NaN is shown as not measured. */
    record Table(String title, List<String> columns, List<List<Object>> rows) implements Block {}

    /**
     * Lines over a shared x axis; a NaN is a gap. Charts whose x axis is {@link #TIME} share one scale and cursor, and
     * count from the first point of the run's {@link Timeline}.
     */
    record Chart(String title, String xAxis, String yAxis, List<Double> x, List<Series> series, List<Mark> marks)
            implements Block {
        public static final String TIME = "seconds";

        public Chart(String title, String xAxis, String yAxis, List<Double> x, List<Series> series) {
            this(title, xAxis, yAxis, x, series, List.of());
        }
    }

    record Series(String name, List<Double> y) {}

    /** A named stretch of a chart's x axis, or one place on it. */
    record Mark(String name, double from, double to) {}

    /** A cell that leads to another file, by a path relative to the report. */
    record Link(String text, String path) {
        @Override
        public String toString() {
            return text;
        }
    }
}
