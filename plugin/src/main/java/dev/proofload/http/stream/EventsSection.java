package dev.proofload.http.stream;

import java.util.List;

/** How server-sent events came. */
public final class EventsSection extends StreamSection {
    public static final String STREAMS = "sse.streams";
    public static final String EVENTS = "sse.events";
    public static final String FIRST_EVENT = "sse.firstEvent";
    public static final String GAP = "sse.gap";

    public EventsSection() {
        super(
                "sse",
                "Server-sent events",
                List.of(new StreamMeasure(STREAMS, "streams", "stream"), new StreamMeasure(EVENTS, "events", "event")),
                List.of(
                        new StreamMeasure(FIRST_EVENT, "Until the first event"),
                        new StreamMeasure(GAP, "Between events")));
    }
}
