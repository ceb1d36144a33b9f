package dev.proofload.atomicity.read;

import dev.proofload.atomicity.check.Presence;
import dev.proofload.atomicity.check.Reading;
import dev.proofload.atomicity.check.Write;
import dev.proofload.stores.read.Entries;
import dev.proofload.stores.read.Query;

/** What the entries of one reply say about a write. */
final class EntryMatch {
    private EntryMatch() {}

    /** @param expected empty for presence only */
    static Reading about(Entries found, Write write, Query query, String expected, long started, long ended) {
        String key = query.mode() == Query.Mode.LOOK_UP ? "" : query.key().fillOrEmpty(write);
        String entry = key;
        int copies = found.copies(key);
        String other = null;
        if (query.byWords()) {
            int ofValue = write.value().isEmpty() ? 0 : found.copies(write.value());
            if (ofValue == 0 && !key.isEmpty()) {
                other = expected.isEmpty() ? null : "an entry without it";
            } else if (ofValue <= 1 || key.isEmpty() || copies == 0) {
                // With more copies, other writes may have the same value, and the key tells.
                entry = write.value();
                copies = ofValue;
            }
        } else if (!expected.isEmpty() && !found.value(key).equals(Entries.canonical(expected))) {
            other = '"' + found.value(key) + '"';
        }
        if (copies == 0 || found.isPrepared(entry)) {
            return new Reading(copies == 0 ? Presence.ABSENT : Presence.PREPARED, "", started, ended);
        } else if (other != null) {
            return new Reading(Presence.DIVERGENT, "expected \"" + expected + "\", found " + other, started, ended);
        }
        return copies > 1
                ? new Reading(Presence.DUPLICATE, copies + " times", started, ended)
                : new Reading(Presence.PRESENT, "", started, ended);
    }
}
