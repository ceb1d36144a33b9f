package dev.proofload.concurrent;

import java.util.concurrent.atomic.AtomicReference;
import org.jetbrains.annotations.Nullable;

/** A few buffers that users borrow, so that one who thinks holds none. Safe for any thread, and it never waits. */
public final class Spares<T> {
    private final Stripes<AtomicReference<@Nullable T>> slots = new Stripes<>(AtomicReference::new);

    /** Null when there is none, and the caller makes one. */
    public @Nullable T take() {
        return slots.own().getAndSet(null);
    }

    public void give(T spare) {
        slots.own().set(spare);
    }
}
