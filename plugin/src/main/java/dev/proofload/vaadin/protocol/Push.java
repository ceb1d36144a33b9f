package dev.proofload.vaadin.protocol;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.net.NetFailure;
import dev.proofload.net.client.WebClient;
import dev.proofload.results.Finding;
import java.net.URI;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps one page's push connection as the server's settings ask, and applies what it brings. Used by one thread. */
final class Push implements AutoCloseable {
    private static final String LONG_POLLING = "long-polling";

    /** A connection that ends sooner is not tried again until then. */
    private static final long STEADY_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Http http;
    private final Ui ui;
    private final URI endpoint;
    private final String query;
    private final Consumer<Finding> findings;
    private @Nullable PushConnection connection;
    private long connectedAt;
    private boolean fellBack;

    /** {@code query} names the page to the server. */
    Push(Http http, Ui ui, String query, Consumer<Finding> findings) {
        this.http = http;
        this.ui = ui;
        this.endpoint = ui.location().resolve("VAADIN/push");
        this.query = query;
        this.findings = findings;
    }

    boolean isOn() {
        return connection != null;
    }

    /** 0 when there are messages to apply or a connection to make again, and {@link Long#MAX_VALUE} when all is quiet. */
    long nanosUntilDue() {
        if (connection == null || (!connection.hasNews() && connection.ending() == null)) {
            return Long.MAX_VALUE;
        }
        return connection.hasNews() || connection.ending() instanceof VaadinFailure
                ? 0
                : Math.max(0, STEADY_NANOS - (System.nanoTime() - connectedAt));
    }

    /** Connects or disconnects if the settings have changed, and connects again after a loss. */
    void maintain() {
        WebClient client = http.transport().pushClient();
        if (client == null || ui.isExpired()) {
            return;
        }
        if (setting("pushMode").asText("DISABLED").equals("DISABLED")) {
            close();
        } else if (connection == null) {
            connect(client, PushConnection.NEW);
        } else if (connection.ending() != null && !connection.hasNews()) {
            refuseNonsense(connection);
            // Under its old id the server sends what was missed, but only a new id proves that it answers.
            boolean wasSteady = System.nanoTime() - connectedAt > 2 * STEADY_NANOS;
            connect(client, wasSteady ? connection.trackingId() : PushConnection.NEW);
        } else if (connection instanceof PollingPush polling) {
            polling.update(ui.syncId());
        }
    }

    /** Applies the messages that are waiting now; true if one of them is the reply to a request. */
    boolean applyWaiting() {
        PushConnection from = connection;
        boolean replied = false;
        for (int left = from == null ? 0 : from.waiting(); from != null && left > 0; left--) {
            byte[] body = from.take();
            http.transport().notePush(endpoint, "", body);
            JsonNode message = Replies.message(body);
            ui.receive(message);
            replied |= !message.at("/meta/async").asBoolean();
        }
        return replied;
    }

    /** Sends a request and applies its reply, if requests belong on the socket; otherwise answers false. */
    boolean exchange() {
        // On the socket, the server answers a request for the whole tree with an internal error.
        if (!(connection instanceof SocketPush socket)
                || setting("alwaysXhrToServer").asBoolean()
                || ui.isOutOfSync()) {
            return false;
        }
        Ui.Message message = ui.takeMessage();
        http.transport().notePush(endpoint, message.shown(), new byte[0]);
        socket.send(message.body(), http.timeLeft());
        while (!applyWaiting() && !ui.isExpired()) {
            if (socket.ending() != null && !socket.hasNews()) {
                http.requireTime("no reply on the push connection");
                throw lost(socket, "the push connection ended before the reply came");
            }
            http.await("no reply on the push connection");
        }
        return true;
    }

    @Override
    public void close() {
        if (connection != null) {
            connection.close();
            connection = null;
        }
    }

    private void connect(WebClient client, String trackingId) {
        boolean polls = fellBack || parameter("transport").equals(LONG_POLLING);
        PushConnection made = polls ? poll(client, trackingId) : openSocket(client, trackingId);
        connection = made;
        while (!made.isEstablished() && !made.hasNews() && made.ending() == null) {
            http.await("no answer from " + endpoint);
        }
        connectedAt = System.nanoTime();
        Exception refusal = made.ending();
        if (made.isEstablished() || made.hasNews() || refusal == null) {
            return;
        }
        refuseNonsense(made);
        http.requireTime("no answer from " + endpoint);
        if (polls
                || (refusal instanceof NetFailure failure && failure.kind() == NetFailure.Kind.TLS)
                || !parameter("fallbackTransport").equals(LONG_POLLING)) {
            throw lost(made, "push cannot connect to " + endpoint);
        }
        fellBack = true;
        connect(client, PushConnection.NEW);
        findings.accept(Finding.note(
                "vaadin-push-fallback",
                "The app asks for push over a WebSocket, but none could be opened, so users fell back to long polling as"
                        + " browsers do. A proxy in between may not pass WebSockets on."));
    }

    private PushConnection openSocket(WebClient client, String trackingId) {
        SocketPush socket = new SocketPush(trackingId, http::wake, http.transport());
        socket.connect(client, address("websocket", trackingId, ui.syncId()), http.timeLeft());
        return socket;
    }

    private PushConnection poll(WebClient client, String trackingId) {
        PollingPush polling = new PollingPush(
                trackingId,
                http::wake,
                http.transport(),
                client,
                (id, seen) -> address(LONG_POLLING, id, seen),
                ui.syncId());
        polling.start();
        return polling;
    }

    private URI address(String transport, String trackingId, int lastSeen) {
        return URI.create(endpoint + "?v-r=push" + query + "&X-Atmosphere-tracking-id=" + trackingId
                + "&X-Atmosphere-Framework=4.0.1&X-Atmosphere-Transport=" + transport
                + "&X-Atmosphere-TrackMessageSize=true&Content-Type=application/json;%20charset=UTF-8"
                + "&X-atmo-protocol=true&X-Vaadin-LastSeenServerSyncId=" + lastSeen);
    }

    private JsonNode setting(String name) {
        return ui.tree().root().get(Node.PUSH, name);
    }

    private String parameter(String name) {
        Node parameters = ui.tree().node(setting("parameters").asInt());
        return parameters == null
                ? ""
                : parameters.get(Node.PUSH_PARAMETERS, name).asText("");
    }

    private static void refuseNonsense(PushConnection ended) {
        if (ended.ending() instanceof VaadinFailure nonsense) {
            throw nonsense;
        }
    }

    private static VaadinFailure lost(PushConnection ended, String what) {
        refuseNonsense(ended);
        return new VaadinFailure(FailureKind.CONNECTION, what + ": " + ended.ending(), "", 0, ended.ending());
    }
}
