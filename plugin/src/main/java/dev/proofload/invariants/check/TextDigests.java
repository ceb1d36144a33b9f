package dev.proofload.invariants.check;

import dev.proofload.invariants.history.StoredText;
import dev.proofload.invariants.history.StoredText.Digest;
import java.util.HashMap;
import java.util.Map;

/** The digests by which a run's keys and values are compared. For one thread. */
final class TextDigests {
    private static final int MOST_KEYS_KEPT = 10_000;

    private final StoredText texts;
    private final Map<String, Digest> recentKeys = new HashMap<>();

    TextDigests(String run) {
        texts = new StoredText(run);
    }

    Digest ofKey(String key) {
        if (recentKeys.size() == MOST_KEYS_KEPT) {
            recentKeys.clear();
        }
        return recentKeys.computeIfAbsent(key, texts::digest);
    }

    /** The rotation tells a key and a value from the two exchanged. */
    Digest ofValue(Digest key, String value) {
        Digest own = texts.digest(value);
        return new Digest(key.high() ^ Long.rotateLeft(own.high(), 1), key.low() ^ Long.rotateLeft(own.low(), 1));
    }
}
