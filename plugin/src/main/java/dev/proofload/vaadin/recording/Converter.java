package dev.proofload.vaadin.recording;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Replies;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.protocol.VaadinFailure;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Follows a recording as the browser did, and writes down what the person did and what came of it. */
public final class Converter {
    private static final Pattern PUSHES = Pattern.compile("\"pushMode\"[^}]*\"(AUTOMATIC|MANUAL)\"");

    private static final Pattern LATER_UI = Pattern.compile("\"v-uiId\" ?: ?[1-9]");

    private final boolean continuesSession;
    private final boolean holdsPushes;
    private final URI address;
    private final Wording wording;
    private final Drafts drafts;
    private final Watch watch;
    private final PlainRequests requests;
    private final Trip trip;
    private @Nullable FollowedPage page;

    private Converter(Recording recording, Exchange first, List<String> unique) {
        address = FollowedPage.baseOf(first);
        continuesSession = LATER_UI.matcher(first.receivedText()).find();
        holdsPushes = recording.exchanges().stream()
                .anyMatch(exchange -> exchange.parameter("v-r").equals("push")
                        && (exchange.received() != null || !exchange.frames().isEmpty()));
        wording = new Wording(first.start(), first.header("accept-language"), unique);
        drafts = new Drafts(wording);
        watch = new Watch(wording, drafts);
        requests = new PlainRequests(first.origin(), drafts, wording, recording.tokens());
        trip = new Trip(address, drafts, watch, requests);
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
        FollowedPage next = new FollowedPage(init, drafts, wording);
        if (!FollowedPage.baseOf(init).equals(address)) {
            drafts.note("The page at " + FollowedPage.baseOf(init) + " is of another app; only its steps are kept.");
        }
        trip.arrive(page, next);
        drafts.at(happening);
        drafts.busyUntil(init.end());
        page = next;
        drafts.last(last -> true).ifPresent(last -> watch.start(last, Snapshot.NONE));
        if (!holdsPushes && PUSHES.matcher(init.receivedText()).find()) {
            drafts.note("The page has push, and the recording holds none of it, so the plan waits for no pushed change."
                    + " Firefox's HAR and JMeter's proxy lose WebSocket frames; Chrome and Playwright keep them.");
        }
        next.lacksReply = init.received() == null;
        if (!next.lacksReply) {
            next.recorded.receive(Replies.appConfig(init.receivedText().getBytes(StandardCharsets.UTF_8))
                    .path("uidl"));
        }
    }

    private void sent(FollowedPage current, JsonNode calls) {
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
            trip.keepAsSideTrip();
            if (current.lacksReply) {
                drafts.note(
                        "A reply before this is missing from the recording, so the steps on this page may be wrong.");
            }
        });
    }

    private void received(FollowedPage current, Happening happening) {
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
        boolean isPage = exchange.isRedirect()
                || exchange.type().startsWith("text/html")
                || (exchange.status() == 304 && !exchange.type().startsWith("application/"));
        if (exchange.header("referer").endsWith("/sw.js") || exchange.method().equals("OPTIONS")) {
            return;
        }
        if (page != null && exchange.isDynamicResource()) {
            transfer(page, exchange);
        } else if (exchange.isNavigation() && isPage) {
            trip.add(happening);
        } else if (isPage
                && exchange.method().matches("GET|HEAD")
                && exchange.header("accept").equals("*/*")) {
            // Vaadin's own scripts ask for the start page.
            if (!trip.hasBegun() && !exchange.url().getRawPath().equals(address.getRawPath())) {
                drafts.note("Left out: " + exchange + ", a page or a redirect that a script asked for.");
            }
        } else if (trip.hasBegun()) {
            trip.passBy(happening);
        } else if (page != null) {
            requests.call(exchange);
            drafts.busyUntil(exchange.end());
        }
    }

    private void transfer(FollowedPage current, Exchange exchange) {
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
        if (page != null) {
            trip.end(page);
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
}
