package dev.proofload.results.intervals;

/**
 * A load level that a shape announced, as opposed to one cut from a ramp afterwards.
 *
 * @param group the thread group that holds it
 * @param number its place in that group's sequence, from 1
 */
public record LoadStep(String group, int number, int users) {
    /** Joins the names of groups that hold steps at the same time. */
    public static final String JOINT = " + ";

    /** Counts the steps that were a fixed number of requests. */
    public static final String BATCHES = "steps.batches";
}
