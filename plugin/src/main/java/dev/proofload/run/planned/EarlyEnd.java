package dev.proofload.run.planned;

/** Why a user ended before its planned time or loops. The names are stored with a run. */
public enum EarlyEnd {
    FAILURE("quit after a failed sample"),
    TEST_STOPPED_BY_FAILURE("ended because a failed sample stopped the test"),
    DATA_USED_UP("ran out of data"),
    STOPPED_BY_PLAN("ended at a stop in the plan"),
    TEST_STOPPED_BY_PLAN("ended because the plan stopped the test");

    private final String words;

    EarlyEnd(String words) {
        this.words = words;
    }

    /** Every other reason can be the plan's design. */
    public boolean followsFailure() {
        return this == FAILURE || this == TEST_STOPPED_BY_FAILURE;
    }

    String words() {
        return words;
    }
}
