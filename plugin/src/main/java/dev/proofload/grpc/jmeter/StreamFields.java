package dev.proofload.grpc.jmeter;

import dev.proofload.expect.CheckFields;
import dev.proofload.jmeter.checks.EscapedJson;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import io.grpc.Metadata;
import io.grpc.Status;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The fields of a gRPC Stream Step. */
final class StreamFields {
    /** {@code toString()} is what a plan stores. */
    enum Action {
        OPEN,
        SEND,
        RECEIVE,
        SEND_AND_RECEIVE,
        CLOSE,
        CANCEL;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    static final List<Action> SENDING = List.of(Action.OPEN, Action.SEND, Action.SEND_AND_RECEIVE);
    static final List<Action> READING = List.of(Action.RECEIVE, Action.SEND_AND_RECEIVE, Action.CLOSE);
    private static final List<Action> OPENING = List.of(Action.OPEN);

    static final Field<String> STREAM = Field.of(
            "stream",
            "Stream",
            "The name by which a user's steps share the stream.",
            "stream",
            Parsers.required("a name"));
    static final Field<Action> ACTION = Field.choice(
            "action",
            "Action",
            "Open does nothing while the stream is open. Close ends the requests and reads to the server's status; cancel does not wait.",
            Action.OPEN,
            List.of(Action.values()));
    static final Field<String> METHOD = CallFields.METHOD.shownWhen(ACTION, OPENING);
    static final Field<String> REQUEST = CallFields.REQUEST.shownWhen(ACTION, SENDING);
    static final Field<Metadata> METADATA = CallFields.METADATA.shownWhen(ACTION, OPENING);
    static final Field<Optional<Duration>> DEADLINE = Field.of(
                    "deadline",
                    "Deadline (ms)",
                    "How long the whole stream may live. Empty sets no deadline; each step still has its timeout.",
                    "",
                    Parsers.optional(Parsers.millis(1)))
            .shownWhen(ACTION, OPENING);
    static final Field<Long> COUNT = Field.of(
                    "count",
                    "Messages to read",
                    "The step fails if fewer come.",
                    "1",
                    Parsers.wholeNumber(1, Integer.MAX_VALUE))
            .shownWhen(ACTION, List.of(Action.RECEIVE, Action.SEND_AND_RECEIVE));
    static final Field<Set<Status.Code>> EXPECT_STATUS = CallFields.EXPECT_STATUS.shownWhen(ACTION, READING);
    static final Field<String> EXPECT = CallFields.EXPECT.shownWhen(ACTION, READING);

    static final Form FORM = Form.of(
                    "gRPC Stream Step",
                    "One step on a stream that stays open across samplers and loops. Messages that come between steps wait to be read.",
                    STREAM,
                    ACTION,
                    METHOD,
                    REQUEST,
                    EscapedJson.ESCAPE_VARIABLES,
                    METADATA,
                    DEADLINE,
                    COUNT,
                    CallFields.TIMEOUT,
                    EXPECT_STATUS,
                    EXPECT)
            .with(CheckFields.withHeaders().stream()
                    .<Field<?>>map(field -> field.shownWhen(ACTION, READING))
                    .toList());

    private StreamFields() {}
}
