package dev.proofload.plan.importers.web;

import dev.proofload.plan.importers.NameWords;
import java.util.Set;

/**
 * A value in a reply that a later request may send.
 *
 * @param name what the reply calls it
 * @param noun for an id, the thing that it is the id of
 * @param source how a {@code keep} finds it
 */
record ReplyValue(RecordedStep step, String value, String name, String noun, String source, Set<Trait> traits) {
    enum Trait {
        ID,
        /** The request that got this reply made the thing. */
        CREATED,
        /** An id that stands in an address, which shows how the server's paths name the thing. */
        IN_ADDRESS,
        /** One of several alike, which only its position tells apart. */
        BY_POSITION,
        HIDDEN_FIELD,
        /** A field that the page filled in, or a choice that it offered. */
        SHOWN_FIELD,
        /** A cookie, which is sent elsewhere without its percent escapes. */
        ENCODED
    }

    boolean is(Trait trait) {
        return traits.contains(trait);
    }

    /** What its variable is called, such as noteId. */
    String variable() {
        return is(Trait.ID) && NameWords.noun(name).isEmpty() ? noun + " " + name : name;
    }
}
