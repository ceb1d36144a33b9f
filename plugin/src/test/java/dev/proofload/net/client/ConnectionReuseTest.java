package dev.proofload.net.client;

import static dev.proofload.net.client.WebClientTest.LONG;
import static dev.proofload.net.client.WebClientTest.failure;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.net.ClientSettings;
import dev.proofload.net.NetFailure;
import dev.proofload.net.NetFailure.Kind;
import dev.proofload.net.WebRequest;
import dev.proofload.results.ErrorKind;
import dev.proofload.testing.RawServer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class ConnectionReuseTest {
    private final WebClient client = new Connector(ClientSettings.DEFAULT).newClient();

    @AfterEach
    void close() {
        client.close();
    }

    private WebReply get(RawServer server) throws NetFailure {
        return client.send(WebRequest.get(server.url("/")), LONG);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "HTTP/1.1 408 Request Timeout\r\n\r\n", "reset"})
    void aConnectionThatTheServerClosedWhileIdleIsReplacedUnseen(String lastWords) throws Exception {
        Semaphore answered = new Semaphore(0);
        try (RawServer server = new RawServer(peer -> {
            peer.readHead();
            peer.write(RawServer.OK);
            answered.acquire();
            peer.socket().setSoLinger(lastWords.equals("reset"), 0);
            peer.write(lastWords.replace("reset", ""));
        })) {
            for (int request = 0; request < 3; request++) {
                WebReply reply = client.send(WebRequest.of("POST", server.url("/")), LONG);
                assertThat(reply.status()).isEqualTo(200);
                assertThat(reply.stats().newConnection()).isTrue();
                answered.release();
                server.awaitHangUp();
            }
            assertThat(server.requests()).hasSize(3);
        }
    }

    @ParameterizedTest
    @CsvSource({"GET,false", "GET,true", "POST,false", "POST,true"})
    void aRequestThatTheServerReadIsNeverSentAgain(String method, boolean reset) throws Exception {
        try (RawServer server = new RawServer(peer -> {
            peer.readHead();
            peer.write(RawServer.OK);
            peer.readHead();
            peer.socket().setSoLinger(reset, 0);
        })) {
            get(server);

            NetFailure failure =
                    failure(Kind.CONNECTION_RESET, () -> client.send(WebRequest.of(method, server.url("/")), LONG));

            assertThat(failure.neverSent()).isFalse();
            assertThat(ErrorKind.ofException(failure.toString())).isEqualTo(ErrorKind.CONNECTION_RESET);
            assertThat(server.requests()).hasSize(2);
            assertThat(server.connections()).isEqualTo(1);
        }
    }

    @Test
    void aConnectionIsGivenUpBeforeTheIdleLimitThatItsServerAnnounces() throws Exception {
        try (RawServer server = RawServer.answering("HTTP/1.1 204 None\r\nKeep-Alive: timeout=1, max=100\r\n\r\n")) {
            get(server);
            Thread.sleep(800);

            assertThat(get(server).stats().newConnection()).isTrue();
        }
    }

    @Test
    void lifetimeIdleTimeAndResetEachEndAConnection() throws Exception {
        try (RawServer server = RawServer.answering(RawServer.OK);
                WebClient brief = new Connector(ClientSettings.DEFAULT.withLifetime(Duration.ZERO)).newClient();
                WebClient restless =
                        new Connector(ClientSettings.DEFAULT.withMaxIdle(Duration.ofMillis(1))).newClient()) {
            for (int round = 0; round < 2; round++) {
                for (WebClient each : List.of(brief, restless, client)) {
                    each.send(WebRequest.get(server.url("/")), LONG);
                }
                client.reset();
                Thread.sleep(2);
            }
            assertThat(server.connections()).isEqualTo(6);
        }
    }
}
