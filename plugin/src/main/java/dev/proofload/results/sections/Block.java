package dev.proofload.results.sections;

import dev.proofload.results.Metric;
import java.util.List;
import java.util.stream.IntStream;

/** A piece of a report that every renderer can show without knowing what it is about. All text is plain text. */
public sealed interface Block {

    record Text(String text) implements Block {}

    /** Text whose lines and spacing matter, such as a screen's outline. */
    record Listing(String title, String text) implements Block {}

    /** A text under a heading that can be folded away, with listings side by side below it. */
    record Foldout(String title, String note, String text, List<Listing> parts) implements Block {}

    /** Cells are text, numbers, a {@link Link} or an {@link Expandable}; a NaN is shown as not measured. */
    record Table(String title, List<String> columns, List<List<Object>> rows) implements Block {}

    /**
     * Lines over a shared x axis; a NaN is a gap. Charts whose x axis is {@link #TIME} share one scale and cursor, and
     * count from the first point of the run's {@code Timeline}.
     *
     * @param xNames what the places on the x axis are called; empty for an axis of numbers
     */
    record Chart(
            String title,
            String xAxis,
            String yAxis,
            List<Double> x,
            List<Series> series,
            List<Mark> marks,
            List<String> xNames,
            List<Bound> bounds)
            implements Block {
        public static final String TIME = "seconds";

        public Chart(String title, String xAxis, String yAxis, List<Double> x, List<Series> series) {
            this(title, xAxis, yAxis, x, series, List.of());
        }

        public Chart(String title, String xAxis, String yAxis, List<Double> x, List<Series> series, List<Mark> marks) {
            this(title, xAxis, yAxis, x, series, marks, List.of(), List.of());
        }

        /** Points at even steps, each with a name, such as one for each run. */
        public static Chart named(String title, String yAxis, List<String> xNames, List<Series> series) {
            List<Double> x =
                    IntStream.range(0, xNames.size()).asDoubleStream().boxed().toList();
            return new Chart(title, "", yAxis, x, series, List.of(), xNames, List.of());
        }

        public Chart within(List<Bound> limits) {
            return new Chart(title, xAxis, yAxis, x, series, marks, xNames, limits);
        }
    }

    /** A limit, drawn across a chart at its value. */
    record Bound(String name, double y) {}

    /** A limit on one of the {@code metrics} is drawn across the line's chart, which shows bytes as megabytes. */
    record Series(String name, List<Double> y, List<Metric> metrics) {
        public Series(String name, List<Double> y) {
            this(name, y, List.of());
        }

        public Series showing(List<Metric> shown) {
            return new Series(name, y, shown);
        }
    }

    /** A named stretch of a chart's x axis, or one place on it. */
    record Mark(String name, double from, double to) {}

    /** A small timeline of a few operations, in one lane for each user. */
    record Lanes(String title, List<Bar> bars) implements Block {}

    /** Times are milliseconds on any one clock. A {@code toMillis} of NaN says that the operation may never have ended. */
    record Bar(String lane, double fromMillis, double toMillis, String text, Tone tone) {}

    enum Tone {
        PLAIN,
        GOOD,
        DOUBTFUL,
        BAD
    }

    /** A row's first cell, indented under the last row of less depth, which opens to show a note and charts. */
    record Expandable(String text, int depth, List<String> tags, String note, List<Chart> charts) {
        @Override
        public String toString() {
            return "· ".repeat(depth) + text + (tags.isEmpty() ? "" : " (" + String.join(", ", tags) + ")");
        }
    }

    /** A cell that leads to another file, by a path relative to the report. */
    record Link(String text, String path) {
        @Override
        public String toString() {
            return text;
        }
    }
}
