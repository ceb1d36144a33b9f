package dev.proofload.vaadin.recording;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.RecordedPage;
import dev.proofload.vaadin.protocol.Replies;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.protocol.Urls;
import dev.proofload.vaadin.protocol.VaadinFailure;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Follows a recording as the browser did, and writes down what the person did and what came of it. */
public final class Converter {
    private static final Pattern LOG_OUT = Pattern.compile("(?i).*(log|sign).?(out|off).*");

    private static final Pattern PUSHES = Pattern.compile("\"pushMode\"[^}]*\"(AUTOMATIC|MANUAL)\"");

    private static final Pattern LATER_UI = Pattern.compile("\"v-uiId\" ?: ?[1-9]");

    private final boolean continuesSession;
    private final boolean holdsPushes;
    private final URI address;
    private final Wording wording;
    private final Drafts drafts;
    private final Watch watch;
    private final PlainRequests requests;
    /** The pages that the browser has asked for since the last Vaadin page was loaded. */
    private final List<Happening> trip = new ArrayList<>();

    private @Nullable Page page;

    private static final class Page {
        final Exchange load;
        final RecordedPage recorded;
        final Gestures gestures;
        boolean lacksReply;
        /** A browser drops the reply that makes it leave the page. */
        boolean lacksLastReply;

        boolean polled;
        long syncId;

        Page(Exchange load, RecordedPage recorded, Gestures gestures) {
            this.load = load;
            this.recorded = recorded;
            this.gestures = gestures;
        }
    }

    private Converter(Recording recording, Exchange first, List<String> unique) {
        address = baseOf(first);
        continuesSession = LATER_UI.matcher(first.receivedText()).find();
        holdsPushes = recording.exchanges().stream()
                .anyMatch(exchange -> exchange.parameter("v-r").equals("push")
                        && (exchange.received() != null || !exchange.frames().isEmpty()));
        wording = new Wording(first.start(), first.header("accept-language"), unique);
        drafts = new Drafts(wording);
        watch = new Watch(wording, drafts);
        requests = new PlainRequests(first.origin(), drafts, wording, recording.tokens());
        drafts.beforeEach(this::endWatch);
    }

    /**
     * Sends nothing: all it knows of the app is in the recording.
     *
     * @param unique typed texts to which every user and loop adds letters of its own
     * @throws BadInputException when the recording cannot be followed at all
     */
    public static Journey convert(Recording recording, String name, List<String> unique) {
        List<Happening> happenings = Traffic.of(recording);
        Exchange first = happenings.stream()
                .filter(each -> each.type() == Happening.Type.LOAD)
                .findFirst()
                .orElseThrow()
                .exchange();
        Converter converter = new Converter(recording, first, unique);
        happenings.forEach(converter::follow);
        converter.finish();
        return new Journey(
                name,
                converter.address,
                PlanText.render(first.header("accept-language")),
                Transactions.of(converter.drafts.all()),
                converter.drafts.notes());
    }

    private void follow(Happening happening) {
        drafts.at(happening);
        try {
            if (happening.type() == Happening.Type.LOAD) {
                load(happening);
            } else if (happening.type() == Happening.Type.OTHER) {
                other(happening);
            } else if (page == null || !page.load.equals(happening.page())) {
                if (happening.type() == Happening.Type.SENT
                        && happening.text().matches("(?s).*\"(click|change|select)\".*")) {
                    drafts.note("Left out: an action in another tab. Record in one tab.");
                }
            } else if (happening.type() == Happening.Type.SENT) {
                sent(page, Replies.request(happening.text()).path("rpc"));
            } else {
                received(page, happening);
            }
        } catch (VaadinFailure failure) {
            // The reason would quote the request, which may hold a password.
            drafts.note(
                    happening.type() == Happening.Type.SENT
                            ? "Left out: a request that cannot be read, or that does not fit the recorded screen."
                            : "Could not follow the screen: " + failure.reason() + ".");
        }
    }

    private void load(Happening happening) {
        Exchange init = happening.exchange();
        String query = init.parameter("query");
        String reference = init.parameter("location") + (query.isEmpty() ? "" : "?" + query);
        RecordedPage recorded = new RecordedPage(baseOf(init), Urls.resolve(baseOf(init), "./" + reference));
        Page next = new Page(init, recorded, new Gestures(recorded, drafts, wording));
        if (!baseOf(init).equals(address)) {
            drafts.note("The page at " + baseOf(init) + " is of another app; only its steps are kept.");
        }
        arrive(next, reference);
        drafts.at(happening);
        drafts.busyUntil(init.end());
        trip.clear();
        page = next;
        drafts.last(last -> true).ifPresent(last -> watch.start(last, Snapshot.NONE));
        if (!holdsPushes && PUSHES.matcher(init.receivedText()).find()) {
            drafts.note("The page has push, and the recording holds none of it, so the plan waits for no pushed change."
                    + " Firefox's HAR and JMeter's proxy lose WebSocket frames; Chrome and Playwright keep them.");
        }
        next.lacksReply = init.received() == null;
        if (!next.lacksReply) {
            recorded.receive(Replies.appConfig(init.receivedText().getBytes(StandardCharsets.UTF_8))
                    .path("uidl"));
        }
    }

    /** Drafts what brought the browser to a new page, unless a step already has. */
    private void arrive(Page next, String reference) {
        List<Exchange> pages = trip.stream().map(Happening::exchange).toList();
        trip.stream().findFirst().ifPresent(drafts::at);
        Page left = page;
        if (left != null && !pages.isEmpty() && PlainRequests.isForm(pages.get(0))) {
            requests.findAccount(pages.get(0), "");
            left.gestures.moves().logIn("", "");
            return;
        }
        boolean led = left != null && leave(left, pages);
        if (pages.stream().anyMatch(PlainRequests::isForm)) {
            requests.login(pages);
            drafts.add(next.gestures.moves().byRoute(Action.OPEN, StringUtils.removeEnd(reference, "?continue")));
        } else if (left != null
                && !led
                && next.recorded
                        .ui()
                        .location()
                        .url()
                        .equals(left.recorded.ui().location().url())) {
            drafts.add(new Draft(Action.RELOAD, "", "", ""));
        } else if (!led) {
            // The address that was entered, since the app may remember it through a login.
            String entered = pages.isEmpty()
                    ? ""
                    : pages.get(pages.size() - 1 - redirectsAtEnd(pages)).url().toString();
            String route = entered.startsWith(address.toString())
                    ? entered.substring(address.toString().length())
                    : reference;
            drafts.add(next.gestures.moves().byRoute(Action.OPEN, route));
        }
    }

    /** Whether a step made the browser leave: the server sent it away, or a link did. */
    private boolean leave(Page left, List<Exchange> pages) {
        boolean led = left.recorded.isLeaving()
                || left.lacksLastReply
                || (!pages.isEmpty()
                        && pages.stream().noneMatch(PlainRequests::isForm)
                        && left.gestures.moves().clickLinkTo(pages.get(0).url()));
        if (led) {
            watch.abandon();
            drafts.last(last -> last.is(Action.CLICK)
                            && (left.recorded.isExpired()
                                    || LOG_OUT.matcher(last.subject).matches()))
                    .ifPresent(last -> last.action = Action.LOG_OUT);
        }
        return led;
    }

    private static int redirectsAtEnd(List<Exchange> pages) {
        int count = 0;
        while (count + 1 < pages.size() && pages.get(pages.size() - 2 - count).isRedirect()) {
            count++;
        }
        return count;
    }

    private void sent(Page current, JsonNode calls) {
        Ui ui = current.recorded.ui();
        current.polled = calls.findValuesAsText("event").contains("ui-poll");
        List<Node> loginFields = PlainLogin.find(ui, calls, wording, drafts);
        Optional<Draft> before = drafts.last(last -> true);
        current.gestures.read(calls);
        if (!loginFields.isEmpty()) {
            PlainLogin.fold(loginFields, drafts);
        }
        drafts.last(last -> !before.equals(Optional.of(last))).ifPresent(last -> {
            current.polled = false;
            watch.start(last, Snapshot.of(ui, wording));
            keepSideTrip();
            if (current.lacksReply) {
                drafts.note(
                        "A reply before this is missing from the recording, so the steps on this page may be wrong.");
            }
        });
    }

    /** The page is still in use, so what the browser loaded since was in another tab, such as a help page. */
    private void keepSideTrip() {
        if (!trip.isEmpty() && trip.stream().map(Happening::exchange).noneMatch(PlainRequests::isForm)) {
            drafts.at(trip.get(0));
            requests.call(trip.get(0).exchange());
            trip.clear();
        }
    }

    private void received(Page current, Happening happening) {
        Ui ui = current.recorded.ui();
        if (happening.message() == null) {
            if (!current.polled) {
                current.lacksReply = true;
                current.lacksLastReply = true;
                watch.abandon();
            }
            return;
        }
        current.lacksLastReply = false;
        JsonNode message = Replies.message(happening.text().getBytes(StandardCharsets.UTF_8));
        long syncId = message.path("syncId").asLong(-1);
        if (syncId >= 0 && syncId <= current.syncId) {
            return; // The answer to a request that the browser repeated.
        }
        if (syncId > current.syncId + 1 && !current.lacksReply && !message.has("resynchronize")) {
            drafts.note("A pushed message is missing, so the steps after it may be wrong.");
        }
        current.syncId = Math.max(syncId, current.syncId);
        if (!message.at("/meta/async").asBoolean() && !current.polled) {
            drafts.replied(happening.time());
        } else if (!message.path("changes").isEmpty() || message.has("execute")) {
            watch.beforeLateChange(ui, happening.time());
        }
        current.recorded.receive(message);
        watch.afterChange(ui);
    }

    private void other(Happening happening) {
        Exchange exchange = happening.exchange();
        boolean isPage = exchange.isRedirect() || exchange.type().startsWith("text/html") || exchange.status() == 304;
        if (exchange.header("referer").endsWith("/sw.js") || exchange.method().equals("OPTIONS")) {
            return;
        }
        if (page != null && exchange.isDynamicResource()) {
            transfer(page, exchange);
        } else if (exchange.isNavigation() && isPage) {
            if (trip.stream().noneMatch(earlier -> exchange.forwards(earlier.exchange()))) {
                trip.add(happening);
            }
        } else if (page != null
                && trip.isEmpty()
                && !(isPage
                        && exchange.method().matches("GET|HEAD")
                        && exchange.header("accept").equals("*/*"))) {
            requests.call(exchange);
            drafts.busyUntil(exchange.end());
        }
    }

    private void transfer(Page current, Exchange exchange) {
        Optional<Draft> before = drafts.last(last -> true);
        if (PlainRequests.isForm(exchange) || exchange.method().equals("PUT")) {
            current.gestures.moves().upload(exchange);
        } else if (!exchange.header("accept").startsWith("image/")
                && (exchange.isNavigation() || !exchange.type().startsWith("image/"))) {
            current.gestures.moves().download(exchange);
        }
        drafts.last(last -> !before.equals(Optional.of(last))).ifPresent(last -> {
            watch.start(last, Snapshot.of(current.recorded.ui(), wording));
            drafts.busyUntil(exchange.end());
        });
    }

    private void finish() {
        if (page != null && !leave(page, trip.stream().map(Happening::exchange).toList()) && !trip.isEmpty()) {
            drafts.at(trip.get(0));
            drafts.note("Left out: " + trip.get(0).exchange() + ", after which no Vaadin page was loaded.");
        }
        endWatch();
        boolean logsOut = drafts.all().stream().anyMatch(draft -> draft.is(Action.LOG_OUT));
        if ((logsOut || continuesSession) && !wording.hasAccount()) {
            drafts.note(
                    "The recording has no login, and starts in a session that existed before. If the app needs a login:"
                            + Traffic.RECORD_AGAIN);
        }
    }

    private void endWatch() {
        if (page != null) {
            watch.end(page.recorded.ui());
        }
    }

    private static URI baseOf(Exchange init) {
        return URI.create(init.origin()
                + StringUtils.appendIfMissing(init.url().getRawPath().replaceFirst(";.*", ""), "/"));
    }
}
