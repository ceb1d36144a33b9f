package dev.proofload.vaadin.protocol;

import dev.proofload.results.Finding;
import dev.proofload.vaadin.protocol.Transport.Purpose;
import dev.proofload.vaadin.protocol.Transport.Response;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.select.Elements;
import org.jspecify.annotations.Nullable;

/** A browser tab: it loads pages, and keeps the current one talking to its server. Used by one thread. */
public final class Tab {
    private static final String FORM = "application/x-www-form-urlencoded";
    private static final int MAX_ROUNDS = 100;
    private static final int LONGEST_PAGE = 2 << 20;
    private static final int MAX_UNSEEN_FORMS = 5;

    private final Http http;
    private final URI address;
    private final String windowName;
    private final Set<Finding> findings = new HashSet<>();
    private @Nullable Ui shown;

    /** What is shown is either a page of the app or a plain login form. */
    private @Nullable Page page;

    private @Nullable HtmlForm form;
    private boolean usable;
    private boolean goingBack;
    private boolean wantsFile;
    private byte @Nullable [] file;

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
        if (shown == null || !usable) {
            throw new VaadinFailure(FailureKind.NO_PAGE, "no page is open; start with an 'open' step");
        }
        return shown;
    }

    /** The page last shown, even if it can no longer be used. */
    public @Nullable Ui lastUi() {
        return shown;
    }

    /** What a reader of the results should know about the server. */
    public Set<Finding> findings() {
        return Collections.unmodifiableSet(findings);
    }

    /** 0 or less when the app wants no heartbeats. */
    public long heartbeatNanos() {
        return page == null ? 0 : page.heartbeatNanos();
    }

    /** The time until {@link #takePushes} has work, as far as is known now. */
    public long nanosUntilPush() {
        return page == null ? Long.MAX_VALUE : page.nanosUntilPush();
    }

    public boolean hasPush() {
        return page != null && page.hasPush();
    }

    /** Drops the page with its push connection, and keeps the cookies. */
    public void close() {
        if (page != null) {
            page.close();
        }
        page = null;
        form = null;
        usable = false;
    }

    public void reset() {
        close();
        shown = null;
        http.clearCookies();
    }

    /** Loads a route of the app, or a full address. */
    public void open(String route) {
        load(Urls.resolve(address, StringUtils.stripStart(route, "/")));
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
        if (form == null) {
            String start = (page == null ? "" : page.csrfField()) + "username=" + Urls.encode(username) + "&password=";
            post(ui().location().resolve(action), start + Urls.encode(password), start + Ui.MASK);
        } else {
            boolean nameFirst = !form.asksForPassword();
            submit(form, username, password);
            if (nameFirst && form != null && form.asksForPassword()) {
                submit(form, username, password);
            }
        }
        settle();
    }

    /** Sends the queued calls, then all that their replies call for, until the page is at rest. */
    public void settle() {
        settle(false);
    }

    /** As {@link #settle()}, but when {@code loggingOut} the end of the session is welcome, and reloads the page. */
    public void settle(boolean loggingOut) {
        for (int round = 0; round < MAX_ROUNDS; round++) {
            Ui ui = ui();
            URI next = ui.leavingFor() == null && ui.isExpired() && loggingOut
                    ? ui.location().url()
                    : ui.leavingFor();
            URI offered = ui.takeOfferedFile();
            if (offered != null && wantsFile) {
                file = transfers().download(offered); // Before any answer, which may make the server withdraw it.
            }
            if (ui.hasMessage()) {
                talk(Page::exchange);
            } else if (next != null) {
                show(next, http.get(Purpose.PAGE, next));
            } else if (ui.isExpired()) {
                close();
                throw Page.expired("it answered sessionExpired");
            } else {
                return;
            }
        }
        close();
        throw new VaadinFailure(FailureKind.BAD_REPLY, "the page is still busy after " + MAX_ROUNDS + " requests");
    }

    public void poll() {
        ui().poll();
        settle();
    }

    /** Applies what the server has pushed and answers it, or makes a lost push connection again. */
    public void takePushes() {
        talk(Page::takePushes);
        settle();
    }

    public void heartbeat() {
        talk(Page::heartbeat);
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

    /** After a failure nobody knows what the server made of it, so the page is given up. */
    private void talk(Consumer<Page> conversation) {
        if (page == null) {
            throw new VaadinFailure(FailureKind.NO_PAGE, "no page of the app is open; start with 'open' and 'log-in'");
        }
        try {
            conversation.accept(page);
        } catch (RuntimeException failure) {
            close();
            throw failure;
        }
    }

    private void submit(HtmlForm login, String username, String password) {
        post(login.action(), login.body(username, password), login.body(username, Ui.MASK));
    }

    private void post(URI url, String body, String shownBody) {
        show(url, http.post(Purpose.LOGIN, url, FORM, body, shownBody));
    }

    private void show(URI url, Response first) {
        Page left = page;
        boolean back = goingBack;
        goingBack = false;
        close();
        Http.Landing landing = http.follow(Purpose.PAGE, url, first);
        if (left != null) {
            left.unload();
        }
        shown = null;
        shown = read(landing, 0);
        if (left != null) {
            shown.location().follow(left.ui().location(), back);
        }
        usable = true;
    }

    private Ui read(Http.Landing landing, int unseenForms) {
        URI url = landing.url();
        byte[] body = landing.response().body();
        String html = new String(body, 0, Math.min(body.length, LONGEST_PAGE), StandardCharsets.UTF_8);
        // A provider may answer a wrong password with its form and any 4xx status.
        HtmlForm found = landing.response().status() < 500 ? HtmlForm.find(url, html) : null;
        if (found != null && !found.submitsItself()) {
            form = found;
            return found.asUi(address);
        }
        Http.requireSuccess(landing.response(), "GET " + url);
        Replies.requireWithinLimit(body.length);
        if (found != null && unseenForms < MAX_UNSEEN_FORMS) {
            Response answer = http.post(Purpose.LOGIN, found.action(), FORM, found.body("", ""), Ui.MASK);
            return read(http.follow(Purpose.PAGE, found.action(), answer), unseenForms + 1);
        }
        Document shell = Jsoup.parse(StringUtils.substringBefore(html, "</head>"));
        Elements bases = shell.getElementsByTag("base");
        if (!bases.hasAttr("href")) {
            throw new VaadinFailure(
                    FailureKind.BAD_REPLY,
                    url + " is not a Vaadin page, but " + Replies.describe(body)
                            + "; check the address and its context path");
        }
        Location location = new Location(Urls.resolve(url, bases.attr("href")), url, windowName);
        page = new Page(http, location, shell, findings::add);
        return page.ui();
    }
}
