package dev.proofload.grpc.jmeter;

import dev.proofload.expect.CheckFields;
import dev.proofload.grpc.Expectation;
import dev.proofload.jmeter.checks.EscapedJson;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import io.grpc.Metadata;
import io.grpc.Status;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The fields of a gRPC Call, most of which a gRPC Stream Step has too. */
final class CallFields {
    static final Field<String> METHOD = Field.of(
                    "method", "Method", "As package.Service/Method.", "", Parsers.required("package.Service/Method"))
            .offering(List.of());
    static final Field<String> REQUEST = Field.text(
                    "request",
                    "Request",
                    "Proto JSON. A stream of requests is an array of them. A bytes field takes Base64, or {\"text\": \"hello\"}.",
                    "")
            .editedAs(Field.Editor.LINES)
            .holding(Field.Structure.JSON);
    static final Field<Metadata> METADATA = GrpcConnectionFields.metadata("Sent besides the connection's");
    static final Field<Duration> TIMEOUT = CommonParameters.TIMEOUT;
    static final Field<Set<Status.Code>> EXPECT_STATUS = Field.of(
                    "expectStatus",
                    "Status",
                    "The statuses that count as success, split by commas.",
                    "OK",
                    Expectation::parseStatuses)
            .offering(List.of(Status.Code.values()))
            .spelt("expect.status")
            .holding(Field.Structure.COMMAS)
            .under(CheckFields.GROUP);
    static final Field<String> EXPECT = Field.text(
                    "expect",
                    "Response contains",
                    "A JSON fragment, such as {\"success\": true}. Every message of a stream must contain it; an array's fragments must turn up in order.",
                    "")
            .editedAs(Field.Editor.LINES)
            .spelt("expect.contains")
            .holding(Field.Structure.JSON)
            .under(CheckFields.GROUP);
    static final Field<Long> REPEAT = Field.of(
                    "repeat",
                    "Send times",
                    "How many times a stream of requests is sent within the call.",
                    "1",
                    Parsers.wholeNumber(1, Integer.MAX_VALUE))
            .under("Streams");
    static final Field<Optional<Long>> STOP_AFTER = Field.of(
                    "stopAfter",
                    "Stop after (messages)",
                    "Cancels a stream of responses after so many, and fails if it has fewer. Empty reads it to its end.",
                    "",
                    Parsers.optional(Parsers.wholeNumber(1, Integer.MAX_VALUE)))
            .under("Streams");

    static final EscapedJson ESCAPED_REQUEST = new EscapedJson(REQUEST);
    static final EscapedJson ESCAPED_EXPECT = new EscapedJson(EXPECT);

    static final Form FORM = Form.of(
                    "gRPC Call",
                    "One whole call, unary or streaming, to the server of the nearest gRPC Connection. The timeout is its deadline.",
                    METHOD,
                    REQUEST,
                    EscapedJson.ESCAPE_VARIABLES,
                    METADATA,
                    TIMEOUT,
                    EXPECT_STATUS,
                    EXPECT)
            .with(CheckFields.withHeaders())
            .with(List.of(REPEAT, STOP_AFTER));

    private CallFields() {}
}
