package dev.proofload.concurrent;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One of a few alike things for each thread, so that threads that run at once seldom want the same lock. */
public final class Stripes<T> {
    private static final int COUNT =
            Integer.highestOneBit(Math.min(64, 8 * Runtime.getRuntime().availableProcessors()));

    private final List<T> all;

    public Stripes(Supplier<T> factory) {
        all = Stream.generate(factory).limit(COUNT).toList();
    }

    /** Always the same one for a thread. Other threads may share it. */
    public T own() {
        return all.get((int) Thread.currentThread().getId() & (COUNT - 1));
    }

    public List<T> all() {
        return all;
    }
}
