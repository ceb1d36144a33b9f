package dev.proofload.results;

import java.util.List;

/** A piece of a report that every renderer can show without knowing what it is about. All text is plain text. */
public sealed interface Block {

    record Text(String text) implements Block {}

    /** Text whose lines and spacing matter, such as a screen's outline. */
    record Listing(String title, String text) implements Block {}

    /** Cells are text or numbers; a NaN is shown as not measured. */
    record Table(String title, List<String> columns, List<List<Object>> rows) implements Block {}

    /** Lines over a shared x axis; a NaN is a gap. */
    record Chart(String title, String xAxis, String yAxis, List<Double> x, List<Series> series) implements Block {}

    record Series(String name, List<Double> y) {}
}
