package dev.proofload.atomicity.protocol;

/**
 * What a 2PC Connection that was saved without these fields relies on. A panel stored only what was edited, so such
 * plans exist, and these texts can never change. A new connection stores its own.
 */
final class FirstDefaults {
    static final String NO_WHEN = "\"(prepared|success)\":\\s*false";
    static final String ABSENT_WHEN = "\"(success|found)\":false";

    private FirstDefaults() {}
}
