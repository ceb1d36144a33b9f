package dev.proofload.vaadin.protocol;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proofload.vaadin.browser.BrowserWindow;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** A page that follows recorded messages in place of a server's. What the browser answered is in the recording. */
public final class RecordedPage {
    private final Ui ui;

    /** It carries on the history of the page before it. */
    public RecordedPage(URI base, URI url, @Nullable RecordedPage before) {
        ui = new Ui(
                new Location(
                        base,
                        url,
                        before == null
                                ? new BrowserWindow("")
                                : before.ui.location().window()),
                "");
    }

    public Ui ui() {
        return ui;
    }

    /** Applies a message whatever its count, since a recording cannot be asked for what it lacks. */
    public void receive(JsonNode message) {
        ObjectNode uncounted = Replies.object().setAll((ObjectNode) message);
        ui.receive(uncounted.without("syncId"));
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

    /** Whether the session has ended with no word of where to go. */
    public boolean isReloading() {
        return ui.isExpired() && ui.leavingFor() == null;
    }

    public boolean isExpired() {
        return ui.isExpired();
    }
}
