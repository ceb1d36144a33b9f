package dev.proofload.vaadin.protocol;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.results.Finding;
import dev.proofload.vaadin.protocol.Transport.Purpose;
import dev.proofload.vaadin.protocol.Transport.Response;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jsoup.nodes.Document;

/** One loaded page of the app: it carries its {@link Ui}'s messages, over HTTP or push. Used by one thread. */
final class Page implements AutoCloseable {
    private static final String JSON = "application/json; charset=UTF-8";

    private final Http http;
    private final Ui ui;
    private final Push push;
    private final URI uidlUrl;
    private final URI heartbeatUrl;
    private final long heartbeatNanos;
    private final long gapNanos;
    private final String csrfField;

    /** Has the server create a UI for the shell that the location shows, and queues the request for its view. */
    Page(Http http, Location location, Document shell, Consumer<Finding> findings) {
        this.http = http;
        URI init = location.resolve("./?v-r=init&location=" + Urls.encode(location.route()) + "&query="
                + Urls.encode(Objects.toString(location.url().getRawQuery(), "")));
        Response response = http.get(Purpose.INIT, init);
        Http.requireSuccess(response, "GET " + init);
        JsonNode config = Replies.appConfig(response.body());
        ui = new Ui(location, config.at("/uidl/Vaadin-Security-Key").asText());
        ui.receive(config.path("uidl"));
        ui.navigate(location.url(), "");
        String id = "&v-uiId=" + config.path("v-uiId").asInt();
        push = new Push(
                http,
                ui,
                id + "&v-pushId="
                        + Urls.encode(config.at("/uidl/Vaadin-Push-ID").asText()),
                findings);
        uidlUrl = location.resolve("./?v-r=uidl" + id);
        heartbeatUrl = location.resolve("./?v-r=heartbeat" + id);
        heartbeatNanos =
                TimeUnit.SECONDS.toNanos(config.path("heartbeatInterval").asLong());
        gapNanos = TimeUnit.MILLISECONDS.toNanos(
                config.path("maxMessageSuspendTimeout").asLong(5000));
        csrfField = csrfField(shell);
        if (!config.path("productionMode").asBoolean(true)) {
            findings.accept(Finding.note(
                    "vaadin-development-mode",
                    "The Vaadin app runs in development mode, which is slower and takes more memory than a production"
                            + " build. These results say little about production."));
        }
    }

    Ui ui() {
        return ui;
    }

    long heartbeatNanos() {
        return heartbeatNanos;
    }

    /** Spring Security's token as the start of a form's body, or nothing. */
    String csrfField() {
        return csrfField;
    }

    long nanosUntilPush() {
        return push.nanosUntilDue();
    }

    boolean hasPush() {
        return push.isOn();
    }

    void takePushes() {
        push.applyWaiting();
        push.maintain();
        closeGap();
    }

    /** Sends the queued calls and applies the reply. */
    void exchange() {
        takePushes();
        if (ui.hasMessage() && !push.exchange()) {
            Ui.Message message = ui.takeMessage();
            Response response = http.post(Purpose.UIDL, uidlUrl, JSON, message.body(), message.shown());
            if (response.isRedirect() || response.status() == 401) {
                throw expired("it answered HTTP " + response.status() + ", asking for a new login");
            }
            Http.requireSuccess(response, "the server");
            ui.receive(Replies.message(response.body()));
        }
        closeGap();
        if (ui.leavingFor() == null) {
            push.maintain();
        }
    }

    void heartbeat() {
        Response response = http.post(Purpose.HEARTBEAT, heartbeatUrl, "text/plain; charset=utf-8", "", "");
        int status = response.status();
        if (response.isRedirect() || status == 401 || status == 403 || status == 404 || status == 410) {
            throw expired("it answered the heartbeat with HTTP " + status);
        }
        Http.requireSuccess(response, "the heartbeat");
    }

    /** Without this beacon the server holds the UI until three heartbeats are missed. */
    void unload() {
        if (!ui.isExpired()) {
            String beacon = ui.unloadMessage();
            http.post(Purpose.UNLOAD, uidlUrl, "text/plain;charset=UTF-8", beacon, beacon);
        }
    }

    @Override
    public void close() {
        push.close();
    }

    static VaadinFailure expired(String evidence) {
        return new VaadinFailure(FailureKind.SESSION_EXPIRED, "the server has ended the session (" + evidence + ")");
    }

    /** A message that overtook a pushed one waits for it, as long as the server says. Then the whole tree is asked for. */
    private void closeGap() {
        long start = System.nanoTime();
        while (ui.hasGap()) {
            push.applyWaiting();
            long left = push.isOn() ? gapNanos - (System.nanoTime() - start) : 0;
            if (ui.hasGap() && left <= 0) {
                ui.resynchronize();
            } else if (ui.hasGap()) {
                http.requireTime("a pushed message did not come");
                http.pause(left);
            }
        }
    }

    private static String csrfField(Document shell) {
        Map<String, String> meta = new HashMap<>();
        shell.getElementsByTag("meta").forEach(tag -> meta.putIfAbsent(tag.attr("name"), tag.attr("content")));
        String token = meta.getOrDefault("_csrf", "");
        String name = meta.getOrDefault("_csrf_parameter", "");
        return token.isEmpty() ? "" : Urls.encode(name.isEmpty() ? "_csrf" : name) + "=" + Urls.encode(token) + "&";
    }
}
