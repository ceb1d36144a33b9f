package dev.proofload.vaadin.protocol;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.vaadin.protocol.Transport.Purpose;
import dev.proofload.vaadin.protocol.Transport.Response;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jspecify.annotations.Nullable;

/** A browser tab: it loads pages, and carries the current one's messages over HTTP. Used by one thread. */
public final class Tab {
    private static final String JSON = "application/json; charset=UTF-8";
    private static final String FORM = "application/x-www-form-urlencoded";
    private static final int MAX_ROUNDS = 100;

    private final Http http;
    private final URI address;
    private final String windowName;
    private @Nullable Page page;
    private boolean usable;
    private boolean goingBack;
    private boolean wantsFile;
    private byte @Nullable [] file;

    /** {@code csrfField} is Spring Security's token as a form field, for the login form. */
    private record Page(Ui ui, URI uidlUrl, URI heartbeatUrl, long heartbeatNanos, String csrfField) {}

    public Tab(Http http, URI address, String windowName) {
        this.http = http;
        this.address = address.getRawPath().endsWith("/") ? address : URI.create(address + "/");
        this.windowName = windowName;
    }

    /** False before the first page, and once a failed exchange has left the server's state unknown. */
    public boolean isOpen() {
        return usable;
    }

    public Ui ui() {
        return page().ui();
    }

    /** The page last shown, even if it can no longer be used. */
    public @Nullable Ui lastUi() {
        return page == null ? null : page.ui();
    }

    /** 0 or less when the app wants no heartbeats. */
    public long heartbeatNanos() {
        return page().heartbeatNanos();
    }

    public void reset() {
        page = null;
        usable = false;
        http.clearCookies();
    }

    /** Loads a route of the app, or a full address. */
    public void open(String route) {
        load(Urls.resolve(address, route.replaceFirst("^/+", "")));
    }

    public void load(URI url) {
        show(url, http.get(Purpose.PAGE, url));
        settle();
    }

    public void back() {
        Location location = ui().location();
        boolean withinPage = location.ownsPrevious();
        URI previous = location.takePrevious();
        if (previous == null) {
            throw new VaadinFailure(FailureKind.NO_PAGE, "there is no page to go back to");
        }
        if (withinPage) {
            ui().navigate(previous, "history");
        } else {
            goingBack = true;
            load(previous);
        }
    }

    public void postLogin(String action, String username, String password) {
        URI url = ui().location().resolve(action);
        String start = page().csrfField() + "username=" + Urls.encode(username) + "&password=";
        show(url, http.post(Purpose.LOGIN, url, FORM, start + Urls.encode(password), start + Ui.MASK));
        settle();
    }

    /** Sends the queued calls, then all that their replies call for, until the page is at rest. */
    public void settle() {
        settle(false);
    }

    /** As {@link #settle()}, but when {@code loggingOut} the end of the session is welcome, and reloads the page. */
    public void settle(boolean loggingOut) {
        for (int round = 0; round < MAX_ROUNDS; round++) {
            Page current = page();
            Ui ui = current.ui();
            URI next = ui.leavingFor() == null && ui.isExpired() && loggingOut
                    ? ui.location().url()
                    : ui.leavingFor();
            URI offered = ui.takeOfferedFile();
            if (offered != null && wantsFile) {
                file = transfers().download(offered); // Before any answer, which may make the server withdraw it.
            }
            if (ui.hasMessage()) {
                exchange(current);
            } else if (next != null) {
                show(next, http.get(Purpose.PAGE, next));
            } else if (ui.isExpired()) {
                throw expired("it answered sessionExpired");
            } else {
                return;
            }
        }
        usable = false;
        throw new VaadinFailure(FailureKind.BAD_REPLY, "the page is still busy after " + MAX_ROUNDS + " requests");
    }

    public void poll() {
        ui().poll();
        settle();
    }

    public void heartbeat() {
        Response response = http.post(Purpose.HEARTBEAT, page().heartbeatUrl(), "text/plain; charset=utf-8", "", "");
        int status = response.status();
        if (response.isRedirect() || status == 401 || status == 403 || status == 404 || status == 410) {
            throw expired("it answered the heartbeat with HTTP " + status);
        }
        Http.requireSuccess(response, "the heartbeat");
    }

    public Transfers transfers() {
        return new Transfers(http, ui().location());
    }

    /** The file that the page offers once {@code cause} has queued its calls, if any. */
    public byte @Nullable [] download(Runnable cause) {
        wantsFile = true;
        try {
            cause.run();
            settle();
            return file;
        } finally {
            wantsFile = false;
            file = null;
        }
    }

    private Page page() {
        if (page == null || !usable) {
            throw new VaadinFailure(FailureKind.NO_PAGE, "no page is open; start with an 'open' step");
        }
        return page;
    }

    private void exchange(Page current) {
        Ui.Message message = current.ui().takeMessage();
        usable = false;
        Response response = http.post(Purpose.UIDL, current.uidlUrl(), JSON, message.body(), message.shown());
        if (response.isRedirect() || response.status() == 401) {
            throw expired("it answered HTTP " + response.status() + ", asking for a new login");
        }
        Http.requireSuccess(response, "the server");
        current.ui().receive(Replies.message(response.body()));
        usable = true;
    }

    private VaadinFailure expired(String evidence) {
        usable = false;
        return new VaadinFailure(FailureKind.SESSION_EXPIRED, "the server has ended the session (" + evidence + ")");
    }

    private void show(URI url, Response first) {
        Page left = usable ? page : null;
        boolean back = goingBack;
        goingBack = false;
        usable = false;
        Http.Landing landing = http.follow(Purpose.PAGE, url, first);
        if (left != null && !left.ui().isExpired()) {
            // Without this beacon the server holds the old UI until three heartbeats are missed.
            String beacon = left.ui().unloadMessage();
            http.post(Purpose.UNLOAD, left.uidlUrl(), "text/plain;charset=UTF-8", beacon, beacon);
        }
        page = null;
        page = start(landing);
        if (left != null) {
            page.ui().location().follow(left.ui().location(), back);
        }
        usable = true;
    }

    private Page start(Http.Landing landing) {
        URI url = landing.url();
        byte[] body = landing.response().body();
        Http.requireSuccess(landing.response(), "GET " + url);
        Replies.requireWithinLimit(body);
        Document shell = head(new String(body, StandardCharsets.UTF_8));
        if (shell.selectFirst("base[href]") == null) {
            throw new VaadinFailure(
                    FailureKind.BAD_REPLY,
                    url + " is not a Vaadin page, but " + Replies.describe(body)
                            + "; check the address and its context path");
        }
        Location location = new Location(Urls.resolve(url, shell.select("base").attr("href")), url, windowName);
        URI init = location.resolve("./?v-r=init&location=" + Urls.encode(location.route()) + "&query="
                + Urls.encode(Objects.toString(url.getRawQuery(), "")));
        Response response = http.get(Purpose.INIT, init);
        Http.requireSuccess(response, "GET " + init);
        JsonNode config = Replies.appConfig(response.body());
        Ui ui = new Ui(location, config.at("/uidl/Vaadin-Security-Key").asText());
        ui.receive(config.path("uidl"));
        ui.navigate(url, "");
        String id = "&v-uiId=" + config.path("v-uiId").asInt();
        return new Page(
                ui,
                location.resolve("./?v-r=uidl" + id),
                location.resolve("./?v-r=heartbeat" + id),
                TimeUnit.SECONDS.toNanos(config.path("heartbeatInterval").asLong()),
                csrfField(shell));
    }

    private static Document head(String html) {
        int end = html.indexOf("</head>");
        return Jsoup.parse(end < 0 ? html : html.substring(0, end));
    }

    private static String csrfField(Document shell) {
        String token = shell.select("meta[name=_csrf]").attr("content");
        String name = shell.select("meta[name=_csrf_parameter]").attr("content");
        return token.isEmpty() ? "" : Urls.encode(name.isEmpty() ? "_csrf" : name) + "=" + Urls.encode(token) + "&";
    }
}
