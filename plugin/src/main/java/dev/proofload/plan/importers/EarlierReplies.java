package dev.proofload.plan.importers;

/** Knows where the values of a request came from. */
public interface EarlierReplies {
    /** For requests that were recorded without replies. */
    EarlierReplies NONE = (value, text, step) -> {};

    /** Puts a variable in the place of whatever in the value an earlier reply gave. */
    void substitute(SentValue value, WrittenText text, ImportedStep step);

    /** Whether a page asked for this field as a password. */
    default boolean isPasswordField(String name) {
        return false;
    }

    /** Learns of a value that is no secret and came from no reply, and how it was written. */
    default void typed(SentValue value, String written, ImportedStep step) {}
}
