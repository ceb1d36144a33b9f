package dev.proofload.http.jmeter.stream;

import dev.proofload.http.stream.SocketMessages;
import dev.proofload.jmeter.element.FormSampler;
import dev.proofload.jmeter.element.SuitsVirtualThreads;
import dev.proofload.jmeter.samples.PreciseResult;
import dev.proofload.results.ErrorKind;
import dev.proofload.results.Numbers;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import java.time.Duration;
import org.apache.jmeter.samplers.SampleResult;

/** Closes a WebSocket, and times the server's answer. */
public final class WebSocketClose extends FormSampler implements SuitsVirtualThreads {
    private static final Field<Integer> CODE = Field.of(
            "code",
            "Code",
            "The close code: 1000, 1001, or an application's from 3000 to 4999.",
            "1000",
            WebSocketClose::code);
    static final Form FORM = Form.of(
            "WebSocket Close",
            "Closes the user's WebSocket. It fails if that had broken, or if the server does not answer within a second.",
            CODE,
            UserSocket.NAME);

    private static final long serialVersionUID = 1L;
    /** The client gives up after a second, and says so. */
    private static final Duration LONGEST = Duration.ofSeconds(10);

    @Override
    public Form form() {
        return FORM;
    }

    @Override
    protected SampleResult perform() throws InterruptedException {
        String name = fields().get(UserSocket.NAME);
        int code = fields().get(CODE);
        SampleResult unopened = UserSocket.unopened(name, this::startResult);
        if (unopened != null) {
            return unopened;
        }
        UserSocket user = UserSocket.named(name);
        UserSocket.ofCaller().remove(name);
        onStop(user.socket()::abort);
        PreciseResult result = startResult();
        user.close(code, "");
        long deadline = System.nanoTime() + LONGEST.toNanos();
        long unread = 0;
        while (user.messages().take(deadline) != null) {
            unread++;
        }
        SocketMessages.End end = user.messages().end();
        if (end == null) {
            return result.fail(ErrorKind.TIMEOUT, ErrorKind.TIMEOUT.toString(), "The server did not answer the close");
        }
        if (!end.isNormal() && end.code() != code) {
            return user.ended(result, end);
        }
        result.sampleEnd();
        result.setResponseCode(Integer.toString(end.code()));
        result.setResponseMessage(Numbers.counted(unread, "message") + " unread");
        return result;
    }

    private static int code(String text) {
        if (!text.strip().matches("100[01]|[34]\\d{3}")) {
            throw Parsers.unexpected(text, "1000, 1001, or a code from 3000 to 4999");
        }
        return Integer.parseInt(text.strip());
    }
}
