package dev.proofload.net.client;

import static dev.proofload.net.client.WebClientTest.LONG;
import static dev.proofload.net.client.WebClientTest.failure;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.net.ClientSettings;
import dev.proofload.net.Headers;
import dev.proofload.net.NetFailure;
import dev.proofload.net.NetFailure.Kind;
import dev.proofload.net.RequestBody;
import dev.proofload.net.WebRequest;
import dev.proofload.testing.RawServer;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedirectsTest {
    private final WebClient client = new Connector(ClientSettings.DEFAULT).newClient();

    @AfterEach
    void close() {
        client.close();
    }

    private static RawServer redirecting(int status, String location) throws IOException {
        return RawServer.answering(
                "HTTP/1.1 " + status + " Moved\r\nContent-Length: 0\r\nLocation: " + location + "\r\n\r\n");
    }

    private WebReply follow(RawServer server) throws NetFailure {
        return Redirects.follow(
                client::open,
                WebRequest.get(server.url(""))
                        .withHeaders(Headers.of("Authorization", "s", "Cookie", "a=b", "X-Note", "n")),
                LONG,
                100,
                hop -> {});
    }

    @ParameterizedTest
    @CsvSource({"301,POST,GET", "302,POST,GET", "302,PUT,PUT", "303,PUT,GET", "307,POST,POST", "308,POST,POST"})
    void theMethodAndBodyChangeAsInABrowser(int status, String first, String second) throws Exception {
        try (RawServer server = redirecting(status, "a b/\u00c3\u00a9?q")) {
            WebRequest request = WebRequest.of(first, server.url(""))
                    .withHeaders(Headers.of("Content-Type", "text/plain", "Authorization", "s"))
                    .withBody(RequestBody.of("x"));

            WebRequest next = Redirects.next(client.send(request, LONG)).orElseThrow();

            assertThat(next).hasToString(second + " " + server.url("/a%20b/%C3%A9?q"));
            assertThat(next.body().length()).isEqualTo(second.equals("GET") ? 0 : 1);
            assertThat(next.headers().has("Content-Type")).isEqualTo(!second.equals("GET"));
            assertThat(next.headers().first("Authorization")).isEqualTo("s");
        }
    }

    @Test
    void credentialsStayWithTheirOrigin() throws Exception {
        try (RawServer other = RawServer.answering(RawServer.OK);
                RawServer server = redirecting(302, other.url("/").toString())) {
            assertThat(follow(server).status()).isEqualTo(200);
            assertThat(other.requests())
                    .singleElement()
                    .asString()
                    .contains("X-Note")
                    .doesNotContain("Authorization", "Cookie");
        }
    }

    @Test
    void aRedirectThatLeadsNowhereFailsAndTheRequestCountsAsSent() throws Exception {
        try (RawServer loop = redirecting(302, "/");
                RawServer file = redirecting(302, "file:///notes.txt");
                RawServer down = redirecting(302, "http://127.0.0.1:" + WebServer.closedPort())) {
            assertThat(failure(Kind.PROTOCOL, () -> follow(loop))).hasMessageContaining("after 20 hops");
            assertThat(loop.requests()).hasSize(21);
            failure(Kind.PROTOCOL, () -> follow(file));
            assertThat(failure(Kind.CONNECTION_REFUSED, () -> follow(down)).neverSent())
                    .isFalse();
        }
    }
}
