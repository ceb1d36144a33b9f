package dev.proofload.atomicity.check;

/** Hears what the checker learns, as it learns it. */
public interface CheckListener {
    /** A write's presence at a participant, if it is not as it should be, when it is first read and when it changes. */
    default void read(Write write, String participant, Reading reading) {}

    /** The write became visible everywhere between these many milliseconds after it was sent. */
    default void visible(long atLeast, long atMost) {}

    /** Of these many writes, the checks beside the load cannot tell whether they were late. */
    default void skipped(int writes) {}

    /** A round of the final sweep left these many writes to be read again. */
    default void open(long writes) {}

    default void anomaly(Write write, WriteStatus kind) {}
}
