package dev.proofload.http.stream;

import dev.proofload.results.Finding;
import dev.proofload.results.Numbers;
import dev.proofload.results.RunInfo;
import dev.proofload.results.measures.Measures;
import java.util.List;

/** What went over the WebSockets that steps opened. */
public final class WebSocketSection extends StreamSection {
    public static final String OPENED = "websocket.opened";
    public static final String SENT = "websocket.sent";
    public static final String BROKEN = "websocket.broken";
    public static final String ROUND_TRIP = "websocket.roundTrip";
    static final String RECEIVED = "websocket.received";
    static final String DROPPED = "websocket.dropped";

    public WebSocketSection() {
        super(
                "websocket",
                "WebSockets",
                List.of(
                        new StreamMeasure(OPENED, "opened"),
                        new StreamMeasure(BROKEN, "broken between steps"),
                        new StreamMeasure(SENT, "messages sent", "message sent"),
                        new StreamMeasure(RECEIVED, "messages received", "message received"),
                        new StreamMeasure(DROPPED, "dropped unread")),
                List.of(new StreamMeasure(ROUND_TRIP, "From a send to the awaited message")));
    }

    @Override
    List<Finding> findings(Measures whole, RunInfo info) {
        long broken = whole.counter(BROKEN);
        return broken == 0 || info.limits().stream().anyMatch(limit -> limit.contains(BROKEN))
                ? List.of()
                : List.of(Finding.fail(
                        "websocket-broken",
                        Numbers.counted(broken, "WebSocket") + " broke or closed with an error while no step was using"
                                + (broken == 1 ? " it" : " them") + ". A limit on " + BROKEN + " allows some."));
    }
}
