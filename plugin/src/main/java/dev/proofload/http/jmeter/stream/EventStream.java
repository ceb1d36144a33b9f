package dev.proofload.http.jmeter.stream;

import dev.proofload.http.HttpFields;
import dev.proofload.http.jmeter.HttpResult;
import dev.proofload.http.jmeter.ScopedSampler;
import dev.proofload.http.stream.EventReader;
import dev.proofload.http.stream.EventsSection;
import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.checks.ElementChecks;
import dev.proofload.jmeter.element.PerUser;
import dev.proofload.jmeter.samples.PreciseResult;
import dev.proofload.net.ClientFields;
import dev.proofload.net.Headers;
import dev.proofload.net.NetFailure;
import dev.proofload.net.WebRequest;
import dev.proofload.net.client.WebReply;
import dev.proofload.results.ErrorKind;
import dev.proofload.results.Numbers;
import dev.proofload.run.Run;
import dev.proofload.run.recorder.Meters;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.samplers.SampleResult;
import org.jspecify.annotations.Nullable;

/** Opens a stream of server-sent events, and reads and checks it, all in one sample. It never reconnects. */
public final class EventStream extends ScopedSampler {
    private static final String UNTIL = "When it is done; otherwise when the server ends the stream";
    private static final String TYPE = "text/event-stream";
    private static final Headers USUAL = Headers.of("Accept", TYPE, "Cache-Control", "no-cache");

    private static final Field<String> METHOD =
            Field.choice(HttpFields.METHOD.key(), "Method", HttpFields.METHOD.help(), "GET", List.of("GET", "POST"));
    private static final Field<String> EVENT = Field.of(
            "event",
            "Event type",
            "Events of other types are passed over. One that names none is a message.",
            "",
            String::strip);
    private static final Field<Optional<Integer>> COUNT = Field.of(
                    "count",
                    "Events",
                    "Hangs up after this many events. Fewer fail the step.",
                    "",
                    Parsers.optional(Parsers.integer(1, Integer.MAX_VALUE)))
            .under(UNTIL);
    private static final Field<Optional<Duration>> LISTEN = Field.of(
                    "for",
                    "Listen for",
                    "Hangs up after this long, such as 10s. The timeout then covers only the opening.",
                    "",
                    Parsers.optional(Parsers.timeWithUnit()))
            .under(UNTIL);
    private static final Field<String> LAST = Field.text(
                    "last",
                    "Last event",
                    "The type or the whole data of the event that must end the stream, such as [DONE]. It is not checked or counted.",
                    "")
            .under(UNTIL);
    static final Form FORM = Form.of(
                    "Server-Sent Events",
                    "Reads a stream of events, checks each one that matches, and keeps values from the last. A stream with no event fails.",
                    METHOD,
                    HttpFields.ADDRESS,
                    HttpFields.QUERY,
                    HttpFields.HEADERS,
                    HttpFields.JSON.under(""),
                    HttpFields.ESCAPE_VARIABLES,
                    CommonParameters.TIMEOUT,
                    ClientFields.VERIFY_CERTIFICATES,
                    EVENT,
                    COUNT,
                    LISTEN,
                    LAST)
            .with(MessageChecks.FIELDS);

    private static final long serialVersionUID = 1L;

    private final transient PerUser<MessageChecks> ownChecks = perUser(() -> new MessageChecks(this), unused -> {});

    @Override
    public Form form() {
        return FORM;
    }

    @Override
    public void check(Run run) {
        super.check(run);
        ElementChecks.check(run, this);
    }

    @Override
    protected @Nullable SampleResult perform() {
        WebRequest request = nextRequest(USUAL);
        Reading reading = new Reading();
        PreciseResult result = reading.result;
        try (WebReply reply = scope().open(request, reading.timeout)) {
            result.setResponseCode(Integer.toString(reply.status()));
            if (reply.status() != 200) {
                return wrongStatus(result, reply.readAtMost(8192), 200);
            }
            String type = Objects.toString(reply.headers().first("Content-Type"), "none");
            if (!StringUtils.startsWithIgnoreCase(type, TYPE)) {
                return result.fail(
                        ErrorKind.PROTOCOL, "200", "Expected the content type " + TYPE + ", found " + type + ".");
            }
            SampleResult outcome = reading.read(reply);
            result.setSentBytes(reply.stats().bytesSent());
            result.setBodySize(reply.stats().bytesReceived());
            return outcome;
        } catch (NetFailure e) {
            return HttpResult.fail(result, e);
        }
    }

    /** One sample. Making it reads the fields, and then starts the clock. */
    private final class Reading {
        private final Run run = CurrentRun.current();
        private final Duration timeout = fields().get(CommonParameters.TIMEOUT);
        private final String type = fields().get(EVENT);
        private final Optional<Integer> count = fields().get(COUNT);
        private final Optional<Duration> listen = fields().get(LISTEN);
        private final String last = fields().get(LAST);
        private final MessageChecks checks = ownChecks.get();
        private final Meters.Counter events = run.meters().counter(EventsSection.EVENTS);
        private final Meters.Timer firstEvent = run.meters().timer(EventsSection.FIRST_EVENT);
        private final Meters.Timer gap = run.meters().timer(EventsSection.GAP);
        private final PreciseResult result;
        private long previousAt;
        private long seen;
        private boolean lastSeen;

        Reading() {
            checks.readFields();
            result = startRequest();
            previousAt = System.nanoTime();
        }

        /** Null when the end of the run left too little time to tell. */
        @Nullable
        SampleResult read(WebReply reply) {
            run.meters().counter(EventsSection.STREAMS).increment();
            long endTime = getThreadContext().getThread().getEndTime();
            Optional<Duration> allowed = listen.map(time -> endTime > 0
                    ? ObjectUtils.min(time, Duration.ofMillis(Math.max(1, endTime - System.currentTimeMillis())))
                    : time);
            allowed.ifPresent(reply::allow);
            try {
                EventReader reader = new EventReader(reply.stream());
                for (EventReader.Event event = reader.next(); event != null; event = reader.next()) {
                    if (!take(event)) {
                        return result.isSuccessful() ? judged(ErrorKind.ASSERTION, "The stream ended") : result;
                    }
                }
                return listen.isPresent() && missing().isEmpty()
                        ? result.fail(
                                ErrorKind.CONNECTION_RESET,
                                "200",
                                "The server ended the stream before the time was up, after "
                                        + Numbers.counted(seen, "event") + ".")
                        : judged(ErrorKind.ASSERTION, "The stream ended");
            } catch (NetFailure e) {
                if (e.kind() != NetFailure.Kind.TIMEOUT) {
                    HttpResult.fail(result, e)
                            .setResponseMessage(e.getMessage() + ", after " + Numbers.counted(seen, "event"));
                    return result;
                }
                if (listen.isEmpty()) {
                    return result.fail(
                            ErrorKind.TIMEOUT,
                            ErrorKind.TIMEOUT.toString(),
                            "The stream was still open after " + timeout.toMillis() + " ms and "
                                    + Numbers.counted(seen, "event") + ". "
                                    + missing().orElse("Give count, for or last to say when the step is done."));
                }
                return !allowed.equals(listen) && missing().isPresent()
                        ? null
                        : judged(ErrorKind.TIMEOUT, "The time was up");
            } catch (IOException e) {
                return result.fail(ErrorKind.PROTOCOL, "200", String.valueOf(e.getMessage()));
            }
        }

        /** Whether to read on. */
        private boolean take(EventReader.Event event) {
            long now = System.nanoTime();
            lastSeen = !last.isEmpty()
                    && (event.data().equals(last) || event.type().equals(last));
            byte[] data = event.data().getBytes(StandardCharsets.UTF_8);
            if (lastSeen
                    || !(type.isEmpty() || type.equals(event.type()))
                    || !checks.mismatch(data).isEmpty()) {
                return !lastSeen;
            }
            if (seen == 0) {
                result.latencyEnd();
            }
            (seen == 0 ? firstEvent : gap).recordNanos(now - previousAt);
            previousAt = now;
            seen++;
            events.increment();
            result.setResponseData(data);
            String failure = checks.failure(data);
            if (!failure.isEmpty()) {
                result.fail(ErrorKind.ASSERTION, "200", "Event " + seen + ": " + failure);
            }
            return failure.isEmpty() && (count.isEmpty() || !last.isEmpty() || seen < count.get());
        }

        private SampleResult judged(ErrorKind kind, String how) {
            result.sampleEnd();
            result.setResponseMessage(Numbers.counted(seen, "event"));
            return missing()
                    .map(what ->
                            result.fail(kind, "200", how + " after " + Numbers.counted(seen, "event") + ". " + what))
                    .orElse(result);
        }

        private Optional<String> missing() {
            if (seen < count.orElse(1)) {
                return Optional.of("Expected at least " + count.orElse(1) + ".");
            }
            return last.isEmpty() || lastSeen
                    ? Optional.empty()
                    : Optional.of("The last event, " + last + ", did not come.");
        }
    }
}
