package dev.proofload.vaadin.protocol;

/**
 * Lets all users hold one copy of the names and templates that every page repeats. It is a cache before the slow
 * {@link String#intern}. Safe for any thread: a race only loses a copy.
 */
final class SharedText {
    private static final String[] RECENT = new String[4096];

    private SharedText() {}

    static String of(String text) {
        int slot = text.hashCode() & (RECENT.length - 1);
        String known = RECENT[slot];
        if (text.equals(known)) {
            return known;
        }
        String shared = text.intern();
        RECENT[slot] = shared;
        return shared;
    }
}
