package dev.proofload.vaadin.recording;

import dev.proofload.har.RecordedRequest;
import dev.proofload.har.Recording;
import dev.proofload.settings.BadInputException;
import dev.proofload.vaadin.protocol.PushFrames;
import dev.proofload.vaadin.protocol.VaadinFailure;
import dev.proofload.vaadin.recording.steps.RecordedEvent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sorts a recording's HTTP requests, long polls and WebSocket frames into the order in which the browser met them. */
final class Traffic {
    static final String RECORD_AGAIN = " Record again in a new private window: open the network panel first, turn on"
            + " \"Preserve log\" (Firefox: \"Persist Logs\"), load the app, log in, and save all as HAR with content."
            + " In Chrome, save before you log out or reload.";

    private static final Pattern SYNC_ID = Pattern.compile("\"syncId\" ?: ?(-?\\d{1,9})");
    private static final Pattern BEACON = Pattern.compile("\"UNLOAD\" ?: ?true");
    private static final Pattern WORK =
            Pattern.compile("\"(event|templateEventMethodName)\" ?: ?\"((item-)?click|change|select)\"");
    private static final Pattern UI_ID = Pattern.compile("\"v-uiId\" ?: ?(\\d+)");

    private final Recording recording;
    private final List<RecordedEvent> all = new ArrayList<>();
    private final Map<String, RecordedRequest> pagesById = new HashMap<>();
    private final Map<Integer, List<Counted>> messagesByPage = new LinkedHashMap<>();
    private @Nullable RecordedRequest pageWithoutId;
    private boolean hasBody;
    private boolean lacksFrames;

    /** The first place where a person worked on a page whose replies are missing. */
    private String blindWork = "";

    /** A browser sends a message after the server's message of the same count, and before the next. */
    private record Counted(RecordedEvent recordedEvent, long order) {}

    private Traffic(Recording recording) {
        this.recording = recording;
    }

    /** Throws {@link BadInputException} for a recording that cannot be followed. */
    static List<RecordedEvent> of(Recording recording) {
        Traffic traffic = new Traffic(recording);
        recording.exchanges().forEach(traffic::add);
        traffic.requireUsable();
        traffic.messagesByPage.values().forEach(traffic::addInOrder);
        traffic.all.sort(Comparator.comparingLong(RecordedEvent::time));
        return traffic.all;
    }

    private void add(RecordedRequest exchange) {
        switch (exchange.parameter("v-r")) {
            case "init" -> addLoad(exchange);
            case "uidl" -> addRequest(exchange);
            case "push" -> addPush(exchange);
            case "heartbeat" -> {}
            default -> all.add(RecordedEvent.of(RecordedEvent.Type.OTHER, exchange));
        }
    }

    private void addLoad(RecordedRequest exchange) {
        Matcher id = UI_ID.matcher(exchange.receivedText());
        pageWithoutId = id.find() ? null : exchange;
        if (pageWithoutId == null) {
            pagesById.put(id.group(1), exchange);
        }
        messagesByPage.put(exchange.number(), new ArrayList<>());
        all.add(RecordedEvent.of(RecordedEvent.Type.LOAD, exchange));
    }

    private void addRequest(RecordedRequest exchange) {
        String request = exchange.sentText();
        if (request.isEmpty() || BEACON.matcher(request).find()) {
            return; // The beacon of a page that is left.
        }
        String id = exchange.parameter("v-uiId");
        if (pageWithoutId != null && request.contains("\"clientId\":0")) {
            pagesById.put(id, pageWithoutId);
            pageWithoutId = null;
        }
        RecordedRequest page = pagesById.get(id);
        String place = "entry " + exchange.number();
        if (page != null) {
            hasBody |= exchange.received() != null && page.received() != null;
            if (blindWork.isEmpty()
                    && page.received() == null
                    && WORK.matcher(request).find()) {
                blindWork = place;
            }
            add(new RecordedEvent(RecordedEvent.Type.SENT, exchange.start(), exchange, place, page, exchange.sent()));
            add(new RecordedEvent(
                    RecordedEvent.Type.RECEIVED, exchange.end(), exchange, place, page, exchange.received()));
        } else if (!request.contains("\"ui-poll\"")) {
            throw refusal(
                    "starts in the middle of a session: " + place + " acts on a page whose loading was not recorded.");
        }
    }

    private void addPush(RecordedRequest exchange) {
        RecordedRequest page = pagesById.get(exchange.parameter("v-uiId"));
        if (page == null) {
            return;
        }
        lacksFrames |= exchange.status() == 101 && exchange.frames().isEmpty();
        String place = "entry " + exchange.number();
        PushFrames outgoing = new PushFrames();
        PushFrames incoming = new PushFrames();
        try {
            incoming.read(
                    exchange.receivedText(),
                    text -> addPushed(
                            new RecordedEvent(RecordedEvent.Type.RECEIVED, exchange.end(), exchange, place, page, null),
                            text));
            int number = 0;
            for (RecordedRequest.Frame frame : exchange.frames()) {
                RecordedEvent at = new RecordedEvent(
                        frame.outgoing() ? RecordedEvent.Type.SENT : RecordedEvent.Type.RECEIVED,
                        Math.max(frame.time(), exchange.start()),
                        exchange,
                        place + ", frame " + ++number,
                        page,
                        null);
                (frame.outgoing() ? outgoing : incoming).read(frame.data().get(), text -> addPushed(at, text));
            }
        } catch (VaadinFailure notPush) {
            // Such as the error page that answers a poll after logout. Messages that are lost here show as a gap.
            lacksFrames = true;
        }
    }

    /** The handshake and heartbeats are framed as messages too. */
    private void addPushed(RecordedEvent at, String text) {
        if (text.startsWith("{") || text.startsWith("for(;;);")) {
            hasBody |= at.type() == RecordedEvent.Type.RECEIVED;
            add(new RecordedEvent(at.type(), at.time(), at.exchange(), at.place(), at.page(), recording.keep(text)));
        }
    }

    private void add(RecordedEvent message) {
        List<Counted> ofPage = messagesByPage.computeIfAbsent(
                Objects.requireNonNull(message.page()).number(), page -> new ArrayList<>());
        Matcher count = SYNC_ID.matcher(message.text());
        long syncId = count.find() ? Long.parseLong(count.group(1)) : -1;
        long previous = ofPage.isEmpty() ? 0 : ofPage.get(ofPage.size() - 1).order();
        ofPage.add(new Counted(
                message, syncId < 0 ? previous : 2 * syncId + (message.type() == RecordedEvent.Type.SENT ? 1 : 0)));
    }

    /** The counters decide, since the clocks of requests and frames disagree by more than a fast server takes. */
    private void addInOrder(List<Counted> messages) {
        messages.sort(Comparator.comparingLong(Counted::order)
                .thenComparingLong(each -> each.recordedEvent().time()));
        long latest = 0;
        for (Counted message : messages) {
            RecordedEvent recordedEvent = message.recordedEvent().notBefore(latest);
            latest = recordedEvent.time();
            all.add(recordedEvent);
        }
    }

    private void requireUsable() {
        if (messagesByPage.isEmpty()) {
            boolean pushes = recording.exchanges().stream()
                    .anyMatch(exchange -> !exchange.parameter("v-r").isEmpty());
            throw refusal(
                    pushes
                            ? "starts in the middle of a session: the loading of the page was not recorded."
                            : "has no request to a Vaadin 24 or 25 app.");
        }
        if (!hasBody && lacksFrames) {
            throw new BadInputException(
                    recording.name() + " has no WebSocket frames, and this app sends everything in them."
                            + " Firefox does not save frames: record again with Chrome, Playwright or JMeter's recorder.");
        }
        if (!hasBody) {
            throw refusal("has no response bodies, so what was on screen is unknown.");
        }
        if (!blindWork.isEmpty()) {
            throw refusal("lacks the replies of the page that " + blindWork
                    + " acts on. Chrome forgets them when it loads another page.");
        }
    }

    private BadInputException refusal(String problem) {
        return new BadInputException(recording.name() + " " + problem + RECORD_AGAIN);
    }
}
