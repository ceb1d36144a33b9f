package dev.proofload.atomicity.check;

/**
 * One participant's answer about one write. It was true at some moment between the two times.
 *
 * @param detail the value that was found, or why nothing could be read; often empty
 */
public record Reading(Presence presence, String detail, long started, long ended) {
    public String inWords() {
        String words = switch (presence) {
            case UNREADABLE -> "could not be read";
            case ABSENT -> "did not hold it";
            case PRESENT -> "held it";
            case DIVERGENT -> "held another value";
            case DUPLICATE -> "held it more than once";
            case PREPARED -> "held it as prepared";
        };
        return detail.isEmpty() ? words : words + " (" + detail + ")";
    }
}
