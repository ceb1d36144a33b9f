package dev.proofload.jmeter.element;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one user's copy of an element keeps, such as a client. It is made on first use. For that user's thread. */
public final class PerUser<T> {
    private final Supplier<? extends T> factory;
    private final Consumer<? super T> closer;
    private final @Nullable PerUser<?> earlier;
    private @Nullable T value;

    PerUser(Supplier<? extends T> factory, Consumer<? super T> closer, @Nullable PerUser<?> earlier) {
        this.factory = factory;
        this.closer = closer;
        this.earlier = earlier;
    }

    public T get() {
        if (value == null) {
            value = factory.get();
        }
        return value;
    }

    public Optional<T> ifMade() {
        return Optional.ofNullable(value);
    }

    /** The next use makes a new one. */
    public void close() {
        T made = value;
        value = null;
        if (made != null) {
            closer.accept(made);
        }
    }

    /** Closes this and then those that the element declared before it, even if one of them throws. */
    void closeAll() {
        try {
            close();
        } finally {
            if (earlier != null) {
                earlier.closeAll();
            }
        }
    }
}
