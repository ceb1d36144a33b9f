package dev.proofload.net.client;

import static dev.proofload.net.client.WebClientTest.LONG;
import static dev.proofload.net.client.WebClientTest.SHORT;
import static dev.proofload.net.client.WebClientTest.failure;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.proofload.net.ClientSettings;
import dev.proofload.net.NetFailure.Kind;
import dev.proofload.net.WebRequest;
import dev.proofload.net.fault.NetworkFault;
import dev.proofload.net.fault.NetworkFaults;
import dev.proofload.testing.RawServer;
import dev.proofload.testing.SocketInbox;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.concurrent.CountDownLatch;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class WebSocketTest {
    private final NetworkFaults faults = new NetworkFaults();
    private final WebClient client = new Connector(ClientSettings.DEFAULT, (server, reason) -> {}, faults).newClient();
    private final SocketInbox inbox = new SocketInbox();

    /** The frames leave in the same packet as the headers. */
    private static void accept(RawServer.Peer peer, String frames) throws IOException {
        String key = StringUtils.substringBetween(peer.readHead(), "Sec-WebSocket-Key: ", "\r");
        peer.write("HTTP/1.1 101 OK\r\nSec-WebSocket-Accept: " + WebSocket.acceptFor(key) + "\r\n\r\n"
                + new String(HexFormat.of().parseHex(frames.replace(" ", "")), StandardCharsets.ISO_8859_1));
    }

    private WebSocket open(RawServer server) throws IOException {
        return WebSocket.open(client, WebRequest.get(URI.create("ws://127.0.0.1:" + server.port())), LONG, inbox);
    }

    @ParameterizedTest
    @CsvSource({
        "8804 0fa1 6869, closed 4001 hi",
        "8800 8101 78, closed 1005",
        "8101 ff, failed PROTOCOL",
        "8001 78, failed PROTOCOL",
        "c101 78, failed PROTOCOL",
        "8181 00000000 78, failed PROTOCOL",
        "827f 0000000100000000, failed PROTOCOL",
        "8105 78, failed CONNECTION_RESET"
    })
    void messagesAreHeardWholeAndThenTheEnd(String lastFrames, String end) throws Exception {
        try (RawServer server = new RawServer(peer -> {
            accept(peer, "0101 c3 8a00 8001 a9" + lastFrames);
            peer.socket().shutdownOutput();
            peer.hang();
        })) {
            WebSocket socket = open(server);

            assertThat(inbox.next()).isEqualTo("é");
            assertThat(inbox.next()).isEqualTo(end);
            server.awaitHangUp();
            assertThat(failure(Kind.CONNECTION_RESET, () -> socket.sendText("late", LONG))
                            .neverSent())
                    .isTrue();
        }
    }

    @Test
    void aServerThatStopsReadingOrIgnoresACloseIsGivenUp() throws Exception {
        try (RawServer server = new RawServer(peer -> {
            accept(peer, "");
            new CountDownLatch(1).await();
        })) {
            WebSocket stuck = open(server);
            failure(Kind.TIMEOUT, () -> stuck.sendBinary(new byte[32 << 20], SHORT));
            assertThat(inbox.next()).isEqualTo("failed TIMEOUT");

            open(server).close();
            assertThat(inbox.next()).isEqualTo("failed TIMEOUT");

            open(server).abort();
            assertThat(inbox.next()).isEqualTo("failed ABORTED");
        }
    }

    /** Answers the first frame with "a" and "b", and hangs up. */
    private static RawServer answeringOneFrame() throws IOException {
        return new RawServer(peer -> {
            accept(peer, "");
            peer.socket().getInputStream().skipNBytes(7);
            peer.write(HexFormat.of().parseHex("810161810162"));
        });
    }

    @Test
    void aDelayHoldsBackMessagesAndTheEndInTheirOrder() throws Exception {
        try (RawServer server = answeringOneFrame()) {
            WebSocket socket = open(server);
            faults.begin("fault", NetworkFault.parse("delay 200ms"));
            long start = System.nanoTime();
            socket.sendText("x", LONG);

            assertThat(inbox.next()).isEqualTo("a");
            assertThat(System.nanoTime() - start).isGreaterThan(200_000_000);
            assertThat(inbox.next()).isEqualTo("b");
            assertThat(inbox.next()).isEqualTo("failed CONNECTION_RESET");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"drop-replies", "blackhole"})
    void aSocketThatLostBytesEndsWithTheFault(String fault) throws Exception {
        try (RawServer server = answeringOneFrame()) {
            WebSocket socket = open(server);
            faults.begin("fault", NetworkFault.parse(fault));
            socket.sendText("x", LONG);
            await().until(() -> faults.actions() > 0);
            assertThat(socket.isOpen()).isTrue();

            faults.end("fault");

            assertThat(inbox.next()).isEqualTo("failed CONNECTION_RESET");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"reset", "refuse"})
    void aResetOrARefusalEndsAnOpenSocketAtOnce(String fault) throws Exception {
        try (RawServer server = answeringOneFrame()) {
            WebSocket socket = open(server);
            faults.begin("fault", NetworkFault.parse(fault));

            assertThat(inbox.next()).isEqualTo("failed CONNECTION_RESET");
            server.awaitHangUp();
            assertThat(failure(Kind.CONNECTION_RESET, () -> socket.sendText("x", LONG))
                            .neverSent())
                    .isTrue();
        }
    }

    @Test
    void aRefusalGivesItsReplyAndAWrongAcceptIsAFailure() throws Exception {
        try (RawServer refusing = RawServer.answering("HTTP/1.1 403 No\r\nContent-Length: 2\r\n\r\nno");
                RawServer wrong = RawServer.answering("HTTP/1.1 101 OK\r\nSec-WebSocket-Accept: x\r\n\r\n")) {
            assertThatThrownBy(() -> open(refusing))
                    .hasMessage("The WebSocket was refused with HTTP 403")
                    .isInstanceOfSatisfying(
                            WebSocket.Refused.class,
                            e -> assertThat(e.reply().body()).asString().isEqualTo("no"));
            failure(Kind.PROTOCOL, () -> open(wrong));
            wrong.awaitHangUp();
        }
    }
}
