package dev.proofload.verdict;

import java.util.Locale;

public enum Verdict {
    PASS(0),
    FAIL(1),
    INCONCLUSIVE(3);

    /** The exit status of a run that could not be made. */
    public static final int BAD_INPUT_STATUS = 2;

    private final int exitStatus;

    Verdict(int exitStatus) {
        this.exitStatus = exitStatus;
    }

    public int exitStatus() {
        return exitStatus;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
