package dev.proofload.vaadin.recording;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.har.RecordedRequest;
import dev.proofload.har.Recording;
import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.calls.ServerCall;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Replies;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.protocol.VaadinFailure;
import dev.proofload.vaadin.recording.checks.ScreenWatch;
import dev.proofload.vaadin.recording.steps.Draft;
import dev.proofload.vaadin.recording.steps.Drafts;
import dev.proofload.vaadin.recording.steps.Journey;
import dev.proofload.vaadin.recording.steps.PlanText;
import dev.proofload.vaadin.recording.steps.RecordedEvent;
import dev.proofload.vaadin.recording.steps.Wording;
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
    private final String language;
    private final Wording wording;
    private final Drafts drafts;
    private final ScreenWatch watch;
    private final PlainRequests requests;
    private final PageRequests pageRequests;
    private @Nullable FollowedPage page;

    private Converter(Recording recording, RecordedRequest first, List<String> unique) {
        address = FollowedPage.baseOf(first);
        continuesSession = LATER_UI.matcher(first.receivedText()).find();
        holdsPushes = recording.exchanges().stream()
                .anyMatch(exchange -> exchange.parameter("v-r").equals("push")
                        && (exchange.received() != null || !exchange.frames().isEmpty()));
        language = first.header("accept-language");
        wording = new Wording(first.start(), language, unique);
        drafts = new Drafts(wording);
        watch = new ScreenWatch(wording, drafts);
        requests = new PlainRequests(first.origin(), drafts, wording, recording.tokens());
        pageRequests = new PageRequests(address, drafts, watch, requests);
        drafts.beforeEach(this::endWatch);
    }

    /**
     * Sends nothing: all it knows of the app is in the recording.
     *
     * @param unique typed texts to which every user and loop adds letters of its own
     * @throws BadInputException when the recording cannot be followed at all
     */
    public static Journey convert(Recording recording, String name, List<String> unique) {
        Converter converter = through(Traffic.of(recording), recording, unique);
        return new Journey(
                name,
                converter.address,
                PlanText.render(converter.language),
                Transactions.of(converter.drafts.all()),
                converter.drafts.notes());
    }

    /** The calls that a replay of the recording has to make. */
    public static List<ServerCall> calls(Recording recording, List<String> unique) {
        List<RecordedEvent> recordedEvents = Traffic.of(recording);
        return RecordedCalls.of(recordedEvents, through(recordedEvents, recording, unique).wording);
    }

    private static Converter through(List<RecordedEvent> recordedEvents, Recording recording, List<String> unique) {
        RecordedRequest first = recordedEvents.stream()
                .filter(each -> each.type() == RecordedEvent.Type.LOAD)
                .findFirst()
                .orElseThrow()
                .exchange();
        Converter converter = new Converter(recording, first, unique);
        recordedEvents.forEach(converter::follow);
        converter.finish();
        return converter;
    }

    private void follow(RecordedEvent recordedEvent) {
        drafts.at(recordedEvent);
        try {
            if (recordedEvent.type() == RecordedEvent.Type.LOAD) {
                load(recordedEvent);
            } else if (recordedEvent.type() == RecordedEvent.Type.OTHER) {
                other(recordedEvent);
            } else if (page == null || !page.load.equals(recordedEvent.page())) {
                if (recordedEvent.type() == RecordedEvent.Type.SENT
                        && recordedEvent.text().matches("(?s).*\"(click|change|select)\".*")) {
                    drafts.note("Left out: an action in another tab. Record in one tab.");
                }
            } else if (recordedEvent.type() == RecordedEvent.Type.SENT) {
                sent(page, Replies.request(recordedEvent.text()).path("rpc"));
            } else {
                received(page, recordedEvent);
            }
        } catch (VaadinFailure failure) {
            // The reason would quote the request, which may hold a password.
            drafts.note(
                    recordedEvent.type() == RecordedEvent.Type.SENT
                            ? "Left out: a request that cannot be read, or that does not fit the recorded screen."
                            : "Could not follow the screen: " + failure.reason() + ".");
        }
    }

    private void load(RecordedEvent recordedEvent) {
        RecordedRequest init = recordedEvent.exchange();
        FollowedPage next = new FollowedPage(init, page, drafts, wording);
        if (!FollowedPage.baseOf(init).equals(address)) {
            drafts.note("The page at " + FollowedPage.baseOf(init) + " is of another app; only its steps are kept.");
        }
        pageRequests.arrive(page, next);
        drafts.at(recordedEvent);
        drafts.busyUntil(init.end());
        page = next;
        drafts.last(last -> true).ifPresent(last -> watch.startPage(last));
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
            watch.start(last, ui);
            pageRequests.keepAsOtherTab();
            if (current.lacksReply) {
                drafts.note(
                        "A reply before this is missing from the recording, so the steps on this page may be wrong.");
            }
        });
    }

    private void received(FollowedPage current, RecordedEvent recordedEvent) {
        Ui ui = current.recorded.ui();
        if (recordedEvent.message() == null) {
            if (!current.polled) {
                current.lacksReply = true;
                current.lacksLastReply = true;
                watch.abandon();
            }
            return;
        }
        current.lacksLastReply = false;
        JsonNode message = Replies.message(recordedEvent.text().getBytes(StandardCharsets.UTF_8));
        long syncId = message.path("syncId").asLong(-1);
        if (syncId >= 0 && syncId <= current.syncId) {
            return; // The answer to a request that the browser repeated.
        }
        if (syncId > current.syncId + 1 && !current.lacksReply && !message.has("resynchronize")) {
            drafts.note("A pushed message is missing, so the steps after it may be wrong.");
        }
        current.syncId = Math.max(syncId, current.syncId);
        if (!message.at("/meta/async").asBoolean() && !current.polled) {
            drafts.replied(recordedEvent.time());
        } else if (!message.path("changes").isEmpty() || message.has("execute")) {
            watch.beforeLateChange(ui, recordedEvent.time());
        }
        current.recorded.receive(message);
        watch.afterChange(ui);
    }

    private void other(RecordedEvent recordedEvent) {
        RecordedRequest exchange = recordedEvent.exchange();
        boolean isPage = exchange.isRedirect()
                || exchange.type().startsWith("text/html")
                || (exchange.status() == 304 && !exchange.type().startsWith("application/"));
        if (exchange.header("referer").endsWith("/sw.js") || exchange.method().equals("OPTIONS")) {
            return;
        }
        if (page != null && exchange.isDynamicResource()) {
            transfer(page, exchange);
        } else if (exchange.isNavigation() && isPage) {
            pageRequests.add(recordedEvent);
        } else if (isPage
                && exchange.method().matches("GET|HEAD")
                && exchange.header("accept").equals("*/*")) {
            // Vaadin's own scripts ask for the start page.
            if (!pageRequests.hasBegun() && !exchange.url().getRawPath().equals(address.getRawPath())) {
                drafts.note("Left out: " + exchange + ", a page or a redirect that a script asked for.");
            }
        } else if (pageRequests.hasBegun()) {
            pageRequests.passBy(recordedEvent);
        } else if (page != null) {
            requests.call(exchange);
            drafts.busyUntil(exchange.end());
        }
    }

    private void transfer(FollowedPage current, RecordedRequest exchange) {
        Optional<Draft> before = drafts.last(last -> true);
        if (PlainRequests.isForm(exchange) || exchange.method().equals("PUT")) {
            current.gestures.moves().upload(exchange);
        } else if (!exchange.header("accept").startsWith("image/")
                && (exchange.isNavigation() || !exchange.type().startsWith("image/"))) {
            current.gestures.moves().download(exchange);
        }
        drafts.last(last -> !before.equals(Optional.of(last))).ifPresent(last -> {
            watch.start(last, current.recorded.ui());
            drafts.busyUntil(exchange.end());
        });
    }

    private void finish() {
        if (page != null) {
            pageRequests.end(page);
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
