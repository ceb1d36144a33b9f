package dev.proofload.http.jmeter.stream;

import dev.proofload.http.HttpFields;
import dev.proofload.http.stream.SocketMessages;
import dev.proofload.jmeter.checks.ElementVariables;
import dev.proofload.jmeter.element.FormSampler;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.jmeter.element.SuitsVirtualThreads;
import dev.proofload.jmeter.samples.PreciseResult;
import dev.proofload.net.NetFailure;
import dev.proofload.net.client.WebSocket;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import dev.proofload.settings.template.JsonTemplate;
import dev.proofload.settings.template.TextTemplate;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.samplers.SampleResult;

/** Sends one message. Its time ends when the system has taken it. */
public final class WebSocketSend extends FormSampler implements SuitsVirtualThreads {
    static final Field<TextTemplate> TEXT = Field.of("text", "Text", "A text message.", "", TextTemplate::of)
            .editedAs(Field.Editor.LINES)
            .asWritten();
    private static final Field<Optional<JsonTemplate>> JSON = HttpFields.JSON.under("");
    private static final Field<Optional<byte[]>> BINARY =
            Field.of("base64", "Binary", "A binary message, in Base64.", "", Parsers.optional(WebSocketSend::decoded));
    static final Form FORM = Form.of(
            "WebSocket Send",
            "Sends a text, JSON or binary message on the user's WebSocket, and does not wait for an answer.",
            TEXT,
            JSON,
            BINARY,
            UserSocket.NAME,
            CommonParameters.TIMEOUT);

    private static final long serialVersionUID = 1L;

    private final transient ElementVariables variables = new ElementVariables(this);

    @Override
    public Form form() {
        return FORM;
    }

    @Override
    public void check(Run run) {
        fields().checkKnown(FORM);
        if (Stream.of(TEXT, JSON, BINARY)
                        .filter(field -> !StartValues.soFar(this, field.key()).isEmpty())
                        .count()
                > 1) {
            throw new BadInputException('"' + StartValues.name(this) + "\": give only one of text, json and base64.");
        }
    }

    @Override
    protected SampleResult perform() throws InterruptedException {
        String name = fields().get(UserSocket.NAME);
        SampleResult unopened = UserSocket.unopened(name, this::startResult);
        if (unopened != null) {
            return unopened;
        }
        UserSocket user = UserSocket.named(name);
        Optional<byte[]> binary = fields().get(BINARY);
        String text = fields().get(JSON)
                .map(json -> json.fill(variables))
                .orElseGet(() -> fields().get(TEXT).fill(variables));
        Duration timeout = fields().get(CommonParameters.TIMEOUT);
        WebSocket socket = user.socket();
        long before = socket.bytesSent();
        onStop(socket::abort);
        PreciseResult result = startResult();
        result.setSamplerData(text);
        long start = System.nanoTime();
        try {
            if (binary.isPresent()) {
                socket.sendBinary(binary.get(), timeout);
            } else {
                socket.sendText(text, timeout);
            }
        } catch (NetFailure e) {
            SocketMessages.End end = user.messages().end();
            return user.ended(result, end != null ? end : new SocketMessages.End(WebSocket.ABNORMAL_CLOSURE, "", e));
        }
        result.sampleEnd();
        user.sentAt(start);
        result.setResponseCodeOK();
        result.setSentBytes(socket.bytesSent() - before);
        return result;
    }

    private static byte[] decoded(String text) {
        try {
            return Base64.getDecoder().decode(StringUtils.deleteWhitespace(text));
        } catch (IllegalArgumentException e) {
            throw Parsers.unexpected(text, "Base64");
        }
    }
}
