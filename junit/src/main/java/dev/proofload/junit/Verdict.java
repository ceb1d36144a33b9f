package dev.proofload.junit;

/** How a run is judged. */
public enum Verdict {
    /** Every limit held, no check found anything, and the run can be trusted. */
    PASS,
    /** A limit is broken, or a check found something. */
    FAIL,
    /** The run proves nothing. */
    INCONCLUSIVE
}
