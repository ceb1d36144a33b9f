package dev.proofload.vaadin.protocol;

import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;

/**
 * Lets all users share what is worked out from a text that every page repeats. Each text has one slot, which another may
 * take, so it is bounded and needs none of the bookkeeping that costs a general cache more than these results do. Safe
 * for any thread, as long as the results are.
 */
public final class Memo<T> {
    private record Known<T>(String text, T result) {}

    private final AtomicReferenceArray<Known<T>> slots;
    private final Function<String, T> work;

    public Memo(Function<String, T> work) {
        this(4096, work);
    }

    /** For long texts, with fewer slots. Their number is a power of two. */
    Memo(int size, Function<String, T> work) {
        slots = new AtomicReferenceArray<>(size);
        this.work = work;
    }

    public T of(String text) {
        int slot = text.hashCode() & (slots.length() - 1);
        Known<T> known = slots.get(slot);
        if (known == null || !known.text().equals(text)) {
            known = new Known<>(text, work.apply(text));
            slots.set(slot, known);
        }
        return known.result();
    }
}
