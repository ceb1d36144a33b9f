package dev.proofload.vaadin.recording;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One thing that the converter follows.
 *
 * @param page the load that a Vaadin message belongs to; null for anything else
 * @param message a Vaadin message as text; null for a reply that the recording lacks
 */
record Happening(
        Type type,
        long time,
        Exchange exchange,
        String place,
        @Nullable Exchange page,
        @Nullable Supplier<String> message) {
    enum Type {
        /** The init request, which makes a new UI. */
        LOAD,
        SENT,
        /** Answers a request of the browser, or is pushed. */
        RECEIVED,
        OTHER
    }

    static Happening of(Type type, Exchange exchange) {
        return new Happening(type, exchange.start(), exchange, "entry " + exchange.number(), null, null);
    }

    Happening notBefore(long earliest) {
        return new Happening(type, Math.max(time, earliest), exchange, place, page, message);
    }

    String text() {
        return message == null ? "" : message.get();
    }
}
