package dev.proofload.vaadin.protocol;

import dev.proofload.net.Urls;
import dev.proofload.results.Finding;
import dev.proofload.vaadin.browser.BrowserWindow;
import dev.proofload.vaadin.browser.FirstVisits;
import dev.proofload.vaadin.protocol.Transport.Purpose;
import dev.proofload.vaadin.protocol.Transport.Response;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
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
    private final List<String> unknownScripts = new ArrayList<>(0);
    private FirstVisits firstVisits = FirstVisits.NONE;

    /** Null until a visit loads its first page. */
    private @Nullable BrowserWindow window;

    /** Null for a visit that has the app's scripts and styles in its cache. */
    private @Nullable Assets assets;

    private @Nullable Ui shown;

    /** What is shown is either a page of the app or a plain login form. */
    private @Nullable Page page;

    private @Nullable HtmlForm form;
    private boolean usable;
    private boolean wantsFile;
    private boolean leftAnExpiredPage;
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

    /** The names of the scripts that were not understood since the last call, one for each script. */
    public List<String> takeUnknownScripts() {
        List<String> taken = List.copyOf(unknownScripts);
        unknownScripts.clear();
        return taken;
    }

    public void setFirstVisits(FirstVisits firstVisits) {
        this.firstVisits = firstVisits;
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
        window = null;
        http.clearCookies();
    }

    /** Loads a route of the app, or a full address. */
    public void open(String route) {
        load(Links.resolve(address, StringUtils.stripStart(route, "/")));
    }

    public void load(URI url) {
        show(url, http.get(Purpose.PAGE, url));
        settle();
    }

    /** Goes back in the history for a negative number, and forward for a positive one. */
    public void go(int steps) {
        if (!ui().goInHistory(steps)) {
            throw new VaadinFailure(
                    FailureKind.NO_PAGE, "there is no page to go " + (steps < 0 ? "back" : "forward") + " to");
        }
    }

    /** Whether a script has gone back by one entry since the last call. */
    public boolean takeScriptedBack() {
        return window != null && window.takeScriptedMove() == -1;
    }

    /**
     * A form from a session that the server has lost is refused like a wrong password, or with HTTP 403.
     *
     * @return the failure that explains a refusal, if that is the case
     */
    public Optional<VaadinFailure> postLogin(String action, String username, String password) {
        leftAnExpiredPage = false;
        try {
            submitLogin(action, username, password);
        } catch (VaadinFailure failure) {
            throw failure.status() == 403 ? lostLoginPage().orElse(failure) : failure;
        }
        return lostLoginPage();
    }

    private Optional<VaadinFailure> lostLoginPage() {
        return leftAnExpiredPage
                ? Optional.of(Page.expired("it refused the login, and had lost the login page"))
                : Optional.empty();
    }

    private void submitLogin(String action, String username, String password) {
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
        settle(false, false);
    }

    /**
     * As {@link #settle()}, but the end of the session is welcome, and reloads the page.
     *
     * @param oldAddress whether that comes before the browser follows a navigation in the same reply, as up to Vaadin 24.5.4
     */
    public void settleLogout(boolean oldAddress) {
        settle(true, oldAddress);
    }

    private void settle(boolean loggingOut, boolean oldAddress) {
        URI before = ui().location().url();
        for (int round = 0; round < MAX_ROUNDS; round++) {
            Ui ui = ui();
            URI reloaded = oldAddress ? before : ui.location().url();
            URI next = ui.leavingFor() == null && ui.isExpired() && loggingOut ? reloaded : ui.leavingFor();
            URI offered = ui.takeOfferedFile();
            if (offered != null && wantsFile) {
                file = transfers().download(offered); // Before any answer, which may make the server withdraw it.
            }
            if (assets != null && page != null) {
                page.loadDependencies();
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

    public RequestTally tally() {
        return http.tally();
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
        close();
        Http.FinalReply reply = http.follow(Purpose.PAGE, url, first);
        leftAnExpiredPage |= left != null && !left.unload();
        shown = null;
        shown = read(reply, 0);
        usable = true;
    }

    private Ui read(Http.FinalReply reply, int unseenForms) {
        URI url = reply.url();
        byte[] body = reply.response().body();
        String html = new String(body, 0, Math.min(body.length, LONGEST_PAGE), StandardCharsets.UTF_8);
        // A provider may answer a wrong password with its form and any 4xx status.
        HtmlForm found = reply.response().status() < 500 ? HtmlForm.find(url, html) : null;
        if (found != null && !found.submitsItself()) {
            form = found;
            return found.asUi(address);
        }
        Http.requireSuccess(reply.response(), "GET " + url);
        Replies.requireWithinLimit(body.length);
        if (found != null && unseenForms < MAX_UNSEEN_FORMS) {
            Response answer = http.post(Purpose.LOGIN, found.action(), FORM, found.body("", ""), Ui.MASK);
            return read(http.follow(Purpose.PAGE, found.action(), answer), unseenForms + 1);
        }
        Shell shell = Shell.of(html);
        String base = shell.base();
        if (base == null) {
            throw new VaadinFailure(
                    FailureKind.BAD_REPLY,
                    url + " is not a Vaadin page, but " + Replies.describe(body)
                            + "; check the address and its context path");
        }
        if (window == null) {
            window = new BrowserWindow(windowName);
            assets = firstVisits.isNextFirst() ? new Assets(http, firstVisits) : null;
        }
        Location location = new Location(Links.resolve(url, base), url, window);
        page = new Page(http, location, shell, findings::add, unknownScripts::add, assets);
        return page.ui();
    }
}
