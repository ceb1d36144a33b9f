package dev.proofload.vaadin.protocol;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URI;

/** A page that follows recorded messages in place of a server's. What the browser answered is in the recording. */
public final class RecordedPage {
    private final Ui ui;

    public RecordedPage(URI base, URI url) {
        ui = new Ui(new Location(base, url, ""), "");
    }

    public Ui ui() {
        return ui;
    }

    /** Applies a message whatever its count, since a recording cannot be asked for what it lacks. */
    public void receive(JsonNode message) {
        ((ObjectNode) message).remove("syncId");
        ui.receive(message);
        takeCalls();
    }

    /** The calls that have been queued since the last time. */
    public JsonNode takeCalls() {
        return Replies.request(ui.takeMessage().body()).path("rpc");
    }

    /** Whether the server has told the browser to load another page. */
    public boolean isLeaving() {
        return ui.leavingFor() != null || ui.isExpired();
    }

    public boolean isExpired() {
        return ui.isExpired();
    }
}
