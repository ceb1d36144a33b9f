package dev.proofload.net.client;

import static dev.proofload.net.client.WebClientTest.LONG;
import static dev.proofload.net.client.WebClientTest.SHORT;
import static dev.proofload.net.client.WebClientTest.failure;
import static dev.proofload.net.client.WebClientTest.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.net.ClientSettings;
import dev.proofload.net.HttpProtocol;
import dev.proofload.net.NetFailure;
import dev.proofload.net.NetFailure.Kind;
import dev.proofload.net.RequestBody;
import dev.proofload.net.WebRequest;
import dev.proofload.testing.RawServer;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Frames are written in hex as "type flags stream payload", split by |, where S is the request's stream. */
@Timeout(60)
class Http2Test {
    private static final String OK = "01 04 S 88|00 01 S 6f6b";

    private final WebClient client =
            new Connector(ClientSettings.DEFAULT.withProtocol(HttpProtocol.HTTP_2)).newClient();

    /** Each request that a server read, as connection/stream. */
    private final List<String> log = new CopyOnWriteArrayList<>();

    @AfterEach
    void close() {
        client.close();
    }

    /** Gives these answers on its first connection and then hangs up. Later connections answer well. */
    private RawServer server(String... answers) throws IOException {
        return new RawServer(peer -> {
            DataInputStream in = new DataInputStream(peer.socket().getInputStream());
            in.skipNBytes(Http2Frames.PREFACE.length);
            peer.write(frames("04 00 0 ", 0));
            for (int next = 0; peer.number() > 1 || next < answers.length; ) {
                int lengthAndType = in.readInt();
                in.readByte();
                int stream = in.readInt();
                in.skipNBytes(lengthAndType >>> 8);
                if ((lengthAndType & 0xff) == 1) {
                    log.add(peer.number() + "/" + stream);
                    peer.write(frames(peer.number() > 1 ? OK : answers[next++], stream));
                }
            }
            peer.socket().shutdownOutput();
            peer.hang();
        });
    }

    private static byte[] frames(String script, int stream) {
        StringBuilder hex = new StringBuilder();
        for (String frame : script.isEmpty() ? new String[0] : script.split("\\|")) {
            String[] parts = (frame + " ").split(" ", -1);
            int id = parts[2].equals("S") ? stream : Integer.parseInt(parts[2]);
            hex.append("%06x%s%s%08x%s".formatted(parts[3].length() / 2, parts[0], parts[1], id, parts[3]));
        }
        return HexFormat.of().parseHex(hex);
    }

    private WebReply post(RawServer server) throws NetFailure {
        return client.send(WebRequest.of("POST", server.url("/")), LONG);
    }

    @Test
    void interimRepliesPaddingContinuationsPingsAndTrailersArePassedOver() throws Exception {
        String roundabout = "01 04 S 0803313033|06 00 0 0000000000000000|63 00 0 ff|01 28 S 0100000000008800"
                + "|09 04 S 0001610162|00 08 S 026f0000|00 00 S |00 00 S 6b|01 05 S 0001740174";
        try (RawServer server = server(roundabout, OK)) {
            WebReply reply = post(server);

            assertThat(List.of(
                            reply.version(),
                            reply.reason(),
                            text(reply),
                            reply.headers().toString()))
                    .containsExactly("HTTP/2", "OK", "ok", "a: b\n");
            assertThat(text(post(server))).isEqualTo("ok");
            assertThat(log).containsExactly("1/1", "1/3");
        }
    }

    @ParameterizedTest
    @CsvSource({"07 00 0 0000000100000000", "03 00 S 00000007"})
    void aRequestThatTheServerSaysItDidNotProcessGoesToANewConnection(String answer) throws Exception {
        try (RawServer server = server(OK, answer)) {
            post(server);

            assertThat(text(post(server))).isEqualTo("ok");
            assertThat(log).containsExactly("1/1", "1/3", "2/1");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "'', CONNECTION_RESET",
        "07 00 0 0000000300000000, CONNECTION_RESET",
        "03 00 S 00000002, CONNECTION_RESET",
        "01 04 S 88|03 00 S 00000007, CONNECTION_RESET",
        "01 04 S 88|00 00 S 6f, CONNECTION_RESET",
        "01 04 S 880f0d0133|00 01 S 6f6b, PROTOCOL",
        "00 01 S 6f6b, PROTOCOL",
        "01 05 S ff7f, PROTOCOL",
        "01 05 S 0001610162, PROTOCOL",
        "01 00 S 88|00 01 S 6f, PROTOCOL",
        "08 00 0 00, PROTOCOL",
        "05 04 S 0000000288, PROTOCOL"
    })
    void anyOtherFailureIsNeverFollowedByASecondCopy(String answer, Kind kind) throws Exception {
        try (RawServer server = server(OK, answer)) {
            post(server);

            assertThat(failure(kind, () -> post(server)).neverSent()).isFalse();
            assertThat(log).containsExactly("1/1", "1/3");
            assertThat(text(post(server))).isEqualTo("ok");
        }
    }

    @Test
    void aConnectionThatSaidGoodbyeAfterItsReplyGetsNoRequest() throws Exception {
        try (RawServer server = server(OK + "|07 00 0 7fffffff00000000", OK)) {
            post(server);

            assertThat(post(server).stats().newConnection()).isTrue();
            assertThat(log).containsExactly("1/1", "2/1");
        }
    }

    @Test
    void anUploadWaitsForItsWindowAndEndsWithAnEarlyReply() throws Exception {
        RequestBody large = RequestBody.of(new byte[100_000]);
        try (RawServer stingy = server("", "");
                RawServer early = server("01 05 S 8c", "")) {
            NetFailure stuck = failure(
                    Kind.TIMEOUT,
                    () -> client.send(WebRequest.of("POST", stingy.url("/")).withBody(large), SHORT));

            assertThat(stuck.stats().bytesSent()).isLessThan(66_000);
            assertThat(client.send(WebRequest.of("POST", early.url("/")).withBody(large), LONG)
                            .status())
                    .isEqualTo(400);
        }
    }

    @Test
    void aServerWithOnlyHttp1SaysSo() throws Exception {
        try (RawServer server = new RawServer(peer -> {
            peer.write("HTTP/1.1 400 Bad Request\r\n\r\n");
            peer.hang();
        })) {
            assertThat(failure(Kind.PROTOCOL, () -> post(server))).hasMessageContaining("does not speak HTTP/2");
        }
    }
}
