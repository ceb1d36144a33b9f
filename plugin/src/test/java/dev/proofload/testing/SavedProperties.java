package dev.proofload.testing;

import java.util.Map;

/** Java's system properties as they are now, for a test that changes them. */
public final class SavedProperties {
    private final Map<Object, Object> saved = Map.copyOf(System.getProperties());

    /** In place, since JMeter's properties fall back on that very object. */
    public void restore() {
        System.getProperties().keySet().retainAll(saved.keySet());
        System.getProperties().putAll(saved);
    }
}
