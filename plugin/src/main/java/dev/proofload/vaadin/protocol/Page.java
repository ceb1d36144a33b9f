package dev.proofload.vaadin.protocol;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.net.Urls;
import dev.proofload.results.Finding;
import dev.proofload.vaadin.protocol.Transport.Purpose;
import dev.proofload.vaadin.protocol.Transport.Response;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One loaded page of the app: it carries its {@link Ui}'s messages, over HTTP or push. Used by one thread. */
final class Page implements AutoCloseable {
    private static final String JSON = "application/json; charset=UTF-8";

    private final Http http;
    private final Ui ui;
    private final Push push;
    private final URI uidlUrl;
    private final String id;
    private final long heartbeatNanos;
    private final long gapNanos;
    private final Shell shell;
    private final String contextRoot;
    private final @Nullable Assets assets;
    private final List<JsonNode> dependencies = new ArrayList<>(0);

    /** Has the server create a UI for the shell that the location shows, and queues the request for its view. */
    Page(
            Http http,
            Location location,
            Shell shell,
            Consumer<Finding> findings,
            Consumer<String> unknownScripts,
            @Nullable Assets assets) {
        this.http = http;
        this.assets = assets;
        if (assets != null) {
            assets.loadShell(shell, location);
        }
        URI init = location.resolve("./?v-r=init&location=" + Urls.encode(location.route()) + "&query="
                + Urls.encode(Objects.toString(location.url().getRawQuery(), ""))
                + location.window().detailsAsQuery());
        Response response = http.get(Purpose.INIT, init);
        Http.requireSuccess(response, "GET " + StringUtils.substringBefore(init.toString(), "&v-browserDetails"));
        JsonNode config = Replies.appConfig(response.body());
        ui = new Ui(location, config.at("/uidl/Vaadin-Security-Key").asText());
        contextRoot = config.path("contextRootUrl").asText("./");
        ui.onUnknownScript(unknownScripts);
        if (assets != null) {
            ui.onDependency(dependencies::add);
            String reply = new String(response.body(), StandardCharsets.UTF_8);
            dependencies.add(Replies.object()
                    .put("url", Replies.request(reply).path("pushScript").asText("")));
        }
        ui.receive(config.path("uidl"));
        ui.navigate(location.url(), "");
        id = "&v-uiId=" + config.path("v-uiId").asInt();
        push = new Push(
                http,
                ui,
                id + "&v-pushId="
                        + Urls.encode(config.at("/uidl/Vaadin-Push-ID").asText()),
                findings);
        uidlUrl = location.resolve("./?v-r=uidl" + id);
        heartbeatNanos =
                TimeUnit.SECONDS.toNanos(config.path("heartbeatInterval").asLong());
        gapNanos = TimeUnit.MILLISECONDS.toNanos(
                config.path("maxMessageSuspendTimeout").asLong(5000));
        this.shell = shell;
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
        return shell.csrfField();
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
        boolean due = ui.hasMessage();
        if (due && push.exchange()) {
            http.tally().sent();
        } else if (due) {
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

    /** On a first visit, loads the scripts and styles that messages have named since the last call. */
    void loadDependencies() {
        while (assets != null && !dependencies.isEmpty()) {
            assets.loadDependency(dependencies.remove(0), contextRoot, ui.location());
        }
    }

    void heartbeat() {
        URI url = ui.location().resolve("./?v-r=heartbeat" + id);
        Response response = http.post(Purpose.HEARTBEAT, url, "text/plain; charset=utf-8", "", "");
        int status = response.status();
        if (response.isRedirect() || status == 401 || status == 403 || status == 404 || status == 410) {
            throw expired("it answered the heartbeat with HTTP " + status);
        }
        Http.requireSuccess(response, "the heartbeat");
    }

    /** Without this beacon the server holds the UI until three heartbeats are missed. False if it had lost the page. */
    boolean unload() {
        if (ui.isExpired()) {
            return false;
        }
        String beacon = ui.unloadMessage();
        Response response = http.post(Purpose.UNLOAD, uidlUrl, "text/plain;charset=UTF-8", beacon, beacon);
        return !new String(response.body(), StandardCharsets.UTF_8).contains("\"sessionExpired\":true");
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
}
