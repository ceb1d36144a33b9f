package dev.proofload.stores.read;

import java.util.Map;

/** What a store is asked about, such as a write or a key. */
public interface Subject {
    /** What a placeholder stands for; empty when it has no such value. */
    String named(String placeholder);

    /** What a script is told of it. */
    Map<String, Object> bindings();
}
