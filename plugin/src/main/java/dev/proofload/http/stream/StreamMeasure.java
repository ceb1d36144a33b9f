package dev.proofload.http.stream;

/** A measure with its words. The title of a count follows its number, and may differ for a count of one. */
record StreamMeasure(String name, String title, String titleOfOne) {
    StreamMeasure(String name, String title) {
        this(name, title, title);
    }
}
