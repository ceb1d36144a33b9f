package dev.proofload.grpc.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.Any;
import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import com.google.rpc.Status;
import dev.proofload.grpc.NotesServer;
import dev.proofload.settings.BadInputException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProtoJsonTest {
    private static final Rpc ECHO = NotesServer.SCHEMA.method("test.Notes/Echo");
    private static final Rpc CHAT = NotesServer.SCHEMA.method("test.Notes/Chat");
    private static final String FULL = """
            {"text": "a<b & c='d' \\\\u003c", "bigNumber": "9007199254740993", "alias": "x", "maybe": 0, "reply": {"count": 2},
             "prices": {"tea": {"cents": "250", "coins": [1, 2]}}, "tags": ["a", "b"], "children": [{"count": 1}, {"text": "z"}],
             "mood": "CROSS", "extra": {"@type": "type.googleapis.com/common.Money", "cents": "5"}, "at": "2030-01-02T03:04:05Z",
             "free": {"a": [1, {"b": null}], "c": true}, "wrapped": 0, "day": {"year": 2030}}""";

    private static boolean contains(String message, String fragment) {
        Message decoded =
                ProtoJson.decode(ECHO.responseType(), ECHO.encode(message).get(0));
        return Fragment.parse(ECHO.json(), ECHO.responseType(), fragment, false)
                .get(0)
                .isIn(decoded);
    }

    private static String echoed(String request) {
        return ECHO.responseJson(ECHO.encode(request).get(0));
    }

    @Test
    void defaultValuesArePrinted() {
        assertThat(echoed(""))
                .contains("\"success\": false", "\"count\": 0", "\"tags\": []")
                .doesNotContain("maybe");
    }

    @Test
    void everyKindOfFieldComesBackAsItWasSent() {
        assertThat(echoed(FULL))
                .contains(
                        "\"a<b & c='d' \\\\u003c\"",
                        "\"9007199254740993\"",
                        "\"alias\": \"x\"",
                        "\"maybe\": 0",
                        "\"cents\": \"5\"",
                        "2030-01-02T03:04:05Z");
        assertThat(ECHO.encode(echoed(FULL)).get(0)).isEqualTo(ECHO.encode(FULL).get(0));
    }

    @Test
    void anAnyOfAnUnknownTypeLeavesTheRestReadable() {
        Any unknown = Any.newBuilder()
                .setTypeUrl("type.googleapis.com/other.Thing")
                .setValue(ByteString.copyFrom(new byte[] {8, 1}))
                .build();
        assertThat(ECHO.json()
                        .print(Status.newBuilder()
                                .setMessage("kept")
                                .addDetails(unknown)
                                .build()))
                .contains("kept", "other.Thing");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "{\"txet\": 1}                           | test.Note has no field \"txet\". The nearest are: text",
                "{\"prices\": {\"a\": {\"cent\": 1}}}    | common.Money has no field \"cent\". The nearest are: cents",
                "{\"prices\": {\"a\": {}}}               | cents",
                "{\"count\": \"many\"}                   | many",
                "{\"mood\": \"GLAD\"}                    | GLAD",
                "{\"count\": 1, \"count\": 2}            | Duplicate field 'count'",
                "{\"count\": 1                           | Line 1, column",
                "{\"children\": [{}, {\"count\": 1.5}]}  | children[1].count: found \"1.5\"",
                "{\"wrapped\": null, \"at\": \"today\"}  | at: found \"today\"",
                "{\"reply\": {\"blob\": \"hi there\"}}   | reply.blob: found \"hi there\", expected Base64",
                "{\"blob\": {\"txt\": \"hi\"}}           | write {\"text\": \"...\"}",
                "{\"extra\": {\"@type\": \"t/a.B\"}}     | lacks the type a.B",
                "{\"extra\": {\"@type\": \"test.Note\"}} | expected an @type such as",
                "{} {}                                   | takes one",
                "[{}]                                    | expected a test.Note"
            })
    void aBadRequestIsRefusedWithItsCause(String request, String message) {
        assertThatThrownBy(() -> ECHO.encode(request))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"blob\": %s}",
                "{\"children\": [{\"reply\": {\"blob\": %s}}]}",
                "{\"extra\": {\"@type\": \"t/test.Note\", \"blob\": %s}}",
                "{\"extra\": {\"@type\": \"t/google.protobuf.BytesValue\", \"value\": %s}}"
            })
    void bytesCanBeGivenAndExpectedAsText(String form) {
        String base64 = form.formatted("\"Z3LDvMOfIGRpY2g=\"");
        String text = form.formatted("{\"text\": \"grüß dich\"}");

        assertThat(ECHO.encode(text).get(0)).isEqualTo(ECHO.encode(base64).get(0));
        assertThat(contains(base64, text)).isTrue();
        assertThat(contains(base64, form.formatted("{\"text\": \"grüß\"}"))).isFalse();
    }

    @Property(seed = "5", tries = 200)
    void anyTextInBytesIsSentAsItsUtf8(@ForAll("texts") List<String> texts) {
        String text = String.join("", texts);
        String request = "{\"blob\": " + JsonText.MAPPER.createObjectNode().put("text", text) + "}";

        assertThat(Base64.getDecoder()
                        .decode(JsonText.tree(echoed(request)).path("blob").asText()))
                .isEqualTo(text.getBytes(StandardCharsets.UTF_8));
    }

    @ParameterizedTest
    @CsvSource({"test, 1", "order-12, 1", "abc, 1", "aGVsbG8=, 0", "aGkh, 0", "AP8=, 0", "'', 0"})
    void aWordThatIsBase64ByChanceIsPointedOut(String value, int expected) {
        List<String> doubts = new ArrayList<>();

        ECHO.encode("{\"blob\": \"" + value + "\"}", doubts::add);

        assertThat(doubts).hasSize(expected).allMatch(doubt -> doubt.startsWith("test.Note.blob holds bytes"));
    }

    @Test
    void endlessNestingIsRefused() {
        assertThatThrownBy(() -> ECHO.encode("{\"reply\":".repeat(5000) + "{}" + "}".repeat(5000)))
                .isInstanceOf(BadInputException.class);
    }

    @Test
    void namesAreCheckedAroundVariables() {
        ECHO.checkRequestNames("{\"count\": ${__Random(1,${n})}, \"${field}\": 1}");
        assertThatThrownBy(() -> ECHO.checkRequestNames("{\"count\": ${n}, \"txet\": \"${t}\"}"))
                .hasMessageContaining("txet");
    }

    @Test
    void theSkeletonIsAValidRequestWithEveryField() {
        assertThat(CHAT.encode(CHAT.skeleton())).hasSize(1);
        assertThat(JsonText.tree(ECHO.skeleton()).size())
                .isEqualTo(ECHO.responseType().getFields().size() - 1);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "{\"success\": false}                          | {\"success\": true}",
                "{\"big_number\": 9007199254740993}            | {\"big_number\": 9007199254740992}",
                "{\"maybe\": 0, \"blob\": null}                | {\"blob\": \"\"}",
                "{\"reply\": {\"count\": 2}}                   | {\"reply\": {\"reply\": {}}}",
                "{\"prices\": {\"tea\": {\"coins\": [2]}}}     | {\"prices\": {\"gin\": {}}}",
                "{\"tags\": [\"b\"]}                           | {\"tags\": []}",
                "{\"children\": [{\"text\": \"z\"}]}           | {\"children\": [{\"text\": \"z\", \"count\": 1}]}",
                "{\"mood\": 1}                                 | {\"mood\": \"CALM\"}",
                "{\"extra\": {\"cents\": 5}}                   | {\"extra\": {\"cents\": 6}}",
                "{\"at\": \"2030-01-02T04:04:05+01:00\"}       | {\"at\": \"2030-01-02T04:04:05Z\"}",
                "{\"free\": {\"a\": [1]}, \"wrapped\": 0}      | {\"free\": {\"c\": false}}"
            })
    void aFragmentMatchesOnlyWhatTheMessageHolds(String held, String lacking) {
        assertThat(contains(FULL, held)).isTrue();
        assertThat(contains(FULL, lacking)).isFalse();
    }

    @Property(seed = "5", tries = 200)
    void anyTextsSurviveAStreamOfRequests(@ForAll("texts") List<String> texts, @ForAll boolean asArray) {
        List<String> notes = texts.stream()
                .map(text ->
                        JsonText.MAPPER.createObjectNode().put("text", text).toString())
                .toList();
        List<byte[]> encoded = CHAT.encode(asArray ? notes.toString() : String.join("\n", notes));
        assertThat(encoded.stream()
                        .map(bytes -> JsonText.tree(CHAT.responseJson(bytes))
                                .path("text")
                                .asText()))
                .isEqualTo(texts);
    }

    @Property(seed = "5", tries = 200)
    void aMessageContainsItselfAndNoOtherNumber(@ForAll long number) {
        String note = "{\"bigNumber\": " + number + "}";
        assertThat(contains(note, echoed(note))).isTrue();
        assertThat(contains(note, "{\"bigNumber\": " + (number ^ 1) + "}")).isFalse();
    }

    @Provide
    Arbitrary<List<String>> texts() {
        return Arbitraries.strings()
                .withChars("{}[]\",\\<u03c=' \né世")
                .ofMaxLength(12)
                .list()
                .ofMaxSize(4);
    }
}
