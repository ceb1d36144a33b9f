package dev.proofload.http.jmeter.stream;

import dev.proofload.http.HttpFields;
import dev.proofload.http.jmeter.HttpResult;
import dev.proofload.http.jmeter.ScopedSampler;
import dev.proofload.http.stream.SocketMessages;
import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.element.PerUser;
import dev.proofload.jmeter.samples.PreciseResult;
import dev.proofload.net.ClientFields;
import dev.proofload.net.Headers;
import dev.proofload.net.NetFailure;
import dev.proofload.net.Origin;
import dev.proofload.net.WebRequest;
import dev.proofload.net.client.HttpWarmStart;
import dev.proofload.net.client.WebSocket;
import dev.proofload.run.Run;
import dev.proofload.run.generator.WarmStart;
import dev.proofload.run.recorder.Meters;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import java.time.Duration;
import java.util.Map;
import org.apache.jmeter.samplers.SampleResult;
import org.jspecify.annotations.Nullable;

/** Opens a WebSocket for its user's later steps. */
public final class WebSocketConnect extends ScopedSampler {
    static final Field<String> URL = Field.text(
            HttpFields.ADDRESS.key(),
            "URL",
            "A ws or wss URL, or what follows the base of the Proofload HTTP Defaults.",
            "");
    private static final Field<Headers> SUBPROTOCOLS = Field.of(
                    "subprotocols",
                    "Subprotocols",
                    "Those to offer, such as graphql-transport-ws.",
                    "",
                    text -> text.isBlank() ? Headers.NONE : Headers.of("Sec-WebSocket-Protocol", text.strip()))
            .holding(Field.Structure.COMMAS);
    private static final Field<Boolean> REUSE = Field.flag(
            "reuse",
            "Reuse",
            "Keeps a WebSocket that is still open from an earlier loop, and makes no sample then. Otherwise it is closed first.",
            false);
    static final Form FORM = Form.of(
            "WebSocket Connect",
            "Opens a WebSocket, with the settings, cookies and login of the Proofload HTTP Defaults. It is closed when the user ends.",
            URL,
            HttpFields.QUERY,
            HttpFields.HEADERS,
            SUBPROTOCOLS,
            REUSE,
            UserSocket.NAME,
            HttpFields.ESCAPE_VARIABLES,
            CommonParameters.TIMEOUT,
            ClientFields.VERIFY_CERTIFICATES);

    private static final long serialVersionUID = 1L;

    private final transient PerUser<Map<String, UserSocket>> sockets =
            perUser(UserSocket::ofCaller, all -> all.values().forEach(UserSocket::discard));

    @Override
    public Form form() {
        return FORM;
    }

    @Override
    public void makeClientReady(Run run) {
        super.makeClientReady(run);
        WarmStart.of(run).add("WebSocket", HttpWarmStart::webSocket);
    }

    @Override
    protected String shownScheme(Origin server) {
        return server.secure() ? "wss" : "ws";
    }

    @Override
    protected @Nullable SampleResult perform() {
        String name = fields().get(UserSocket.NAME);
        UserSocket earlier = sockets.get().get(name);
        if (earlier != null) {
            if (earlier.socket().isOpen() && fields().get(REUSE)) {
                return null;
            }
            sockets.get().remove(name);
            earlier.discard();
        }
        Duration timeout = fields().get(CommonParameters.TIMEOUT);
        WebRequest request = nextRequest(fields().get(SUBPROTOCOLS));
        Meters meters = CurrentRun.current().meters();
        SocketMessages messages = new SocketMessages(meters);
        PreciseResult result = startRequest();
        UserSocket.failedConnects().remove(name);
        try {
            scope().requireLogin();
            WebSocket socket = WebSocket.open(scope().client(), request, timeout, messages);
            result.sampleEnd();
            sockets.get()
                    .put(
                            name,
                            new UserSocket(
                                    socket,
                                    messages,
                                    meters,
                                    CurrentRun.current().recorder().faults()));
            scope().recordConnection(messages.handshake());
            result.setResponseCode("101");
            result.setSentBytes(messages.handshake().bytesSent());
            result.setBodySize(messages.handshake().bytesReceived());
            return result;
        } catch (WebSocket.Refused e) {
            scope().recordConnection(e.reply().stats());
            scope().answered(e.reply());
            UserSocket.failedConnects().put(name, wrongStatus(result, e.reply(), 101));
            return result;
        } catch (NetFailure e) {
            scope().recordConnection(e.stats());
            HttpResult.fail(result, e);
            UserSocket.failedConnects().put(name, result);
            return result;
        }
    }
}
