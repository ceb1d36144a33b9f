package dev.proofload.bench;

import java.util.Collection;

/** What became of a goal. */
enum Result {
    MET("Met"),
    TOO_NOISY("Too noisy to tell"),
    MISSED("**Missed**"),
    FAILED("**Failed**");

    final String text;

    Result(String text) {
        this.text = text;
    }

    /** As for a run: 0 pass, 1 fail, 3 inconclusive. */
    static int exitStatus(Collection<Result> results) {
        if (results.contains(MISSED) || results.contains(FAILED)) {
            return 1;
        }
        return results.contains(TOO_NOISY) ? 3 : 0;
    }
}
