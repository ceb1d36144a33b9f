package dev.proofload.atomicity.protocol;

import java.util.Locale;

/** What a participant in two-phase commit must do. {@code toString()} is the name in a plan and a summary. */
public enum Rule {
    PREPARED_INVISIBLE("A prepared write is invisible"),
    COMMITS_AFTER_YES("A write commits after a yes vote"),
    GONE_AFTER_ABORT("A write is gone after an abort"),
    REPEAT_HARMLESS("A repeated commit or abort is harmless"),
    COMMIT_NEEDS_PREPARE("A commit without a prepare is refused"),
    ONE_WINNER("Two conflicting prepares do not both win");

    private final String sentence;

    Rule(String sentence) {
        this.sentence = sentence;
    }

    public String sentence() {
        return sentence;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
