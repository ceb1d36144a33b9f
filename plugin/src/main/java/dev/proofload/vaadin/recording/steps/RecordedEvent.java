package dev.proofload.vaadin.recording.steps;

import dev.proofload.har.RecordedRequest;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One thing that the converter follows.
 *
 * @param page the load that a Vaadin message belongs to; null for anything else
 * @param message a Vaadin message as text; null for a reply that the recording lacks
 */
public record RecordedEvent(
        Type type,
        long time,
        RecordedRequest exchange,
        String place,
        @Nullable RecordedRequest page,
        @Nullable Supplier<String> message) {
    public enum Type {
        /** The init request, which makes a new UI. */
        LOAD,
        SENT,
        /** Answers a request of the browser, or is pushed. */
        RECEIVED,
        OTHER
    }

    public static RecordedEvent of(Type type, RecordedRequest exchange) {
        return new RecordedEvent(type, exchange.start(), exchange, "entry " + exchange.number(), null, null);
    }

    public RecordedEvent notBefore(long earliest) {
        return new RecordedEvent(type, Math.max(time, earliest), exchange, place, page, message);
    }

    public String text() {
        return message == null ? "" : message.get();
    }
}
