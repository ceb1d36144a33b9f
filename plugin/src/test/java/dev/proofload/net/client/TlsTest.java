package dev.proofload.net.client;

import static dev.proofload.net.client.WebClientTest.LONG;
import static dev.proofload.net.client.WebClientTest.failure;
import static dev.proofload.net.client.WebClientTest.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.net.ClientSettings;
import dev.proofload.net.NetFailure;
import dev.proofload.net.NetFailure.Kind;
import dev.proofload.net.ProxySettings;
import dev.proofload.net.RequestBody;
import dev.proofload.net.WebRequest;
import dev.proofload.net.tls.TlsSettings;
import dev.proofload.testing.Certificates;
import dev.proofload.testing.RawServer;
import dev.proofload.testing.WebServer;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class TlsTest {
    private final List<String> unverified = new ArrayList<>();

    private WebReply send(ClientSettings settings, String url) throws NetFailure {
        try (WebClient client = new Connector(settings, (server, reason) -> unverified.add(server)).newClient()) {
            return client.send(WebRequest.get(URI.create(url)), LONG);
        }
    }

    @Test
    void largeBodiesTravelBothWaysAndOnlyTheFirstRequestShakesHands() throws Exception {
        String large = "0123456789".repeat(30_000);
        try (WebServer server = WebServer.secure();
                WebClient client =
                        new Connector(ClientSettings.DEFAULT.withTls(Certificates.trusting("ca.pem"))).newClient()) {
            WebRequest echo = WebRequest.of(
                            "POST",
                            URI.create(server.page(
                                    "/",
                                    200,
                                    exchange -> new String(
                                            exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8))))
                    .withBody(RequestBody.of(large));

            List<WebReply> replies = List.of(client.send(echo, LONG), client.send(echo, LONG));

            assertThat(replies).allSatisfy(reply -> assertThat(text(reply)).isEqualTo(large));
            assertThat(replies.get(0).stats().tlsNanos()).isPositive();
            assertThat(replies.get(1).stats().tlsNanos()).isZero();
            assertThat(server.connections()).isEqualTo(1);
        }
    }

    @Test
    void aServerOfAnotherAuthorityOrNameGetsNoRequestUnlessThatIsAllowed() throws Exception {
        ClientSettings trusting = ClientSettings.DEFAULT.withTls(Certificates.trusting("ca.pem"));
        ClientSettings other = ClientSettings.DEFAULT.withTls(Certificates.trusting("other-ca.pem"));
        try (WebServer server = WebServer.secure()) {
            String url = server.page("/", 200, exchange -> "ok");
            String byAddress = url.replace("localhost", "127.0.0.1");

            assertThat(List.of(
                            failure(Kind.TLS, () -> send(ClientSettings.DEFAULT, url)),
                            failure(Kind.TLS, () -> send(other, url)),
                            failure(Kind.TLS, () -> send(trusting, byAddress))))
                    .allMatch(NetFailure::neverSent)
                    .allSatisfy(failure -> assertThat(failure).hasMessageContaining("give it as trustStore"));
            assertThat(server.requests()).isZero();

            send(
                    other.withTls(new TlsSettings(Optional.empty(), "", true, Optional.empty(), Optional.empty(), "")),
                    byAddress);
            send(trusting.withVerifyCertificates(false), url);
            assertThat(unverified).isEmpty();
            send(trusting.withVerifyCertificates(false), byAddress);
            assertThat(unverified).containsExactly(URI.create(byAddress).getAuthority());
            assertThat(server.requests()).isEqualTo(3);
        }
    }

    @Test
    void aProxyMayItselfBeReachedOverTls() throws Exception {
        try (WebServer proxy = WebServer.secure()) {
            String address = proxy.page(
                    "/",
                    200,
                    exchange -> exchange.getRequestURI() + " "
                            + exchange.getRequestHeaders().getFirst("Proxy-Authorization"));
            ClientSettings settings = ClientSettings.DEFAULT
                    .withTls(Certificates.trusting("ca.pem"))
                    .withProxies(new ProxySettings(ProxySettings.address(address), "ann", "pw", List.of()));

            WebReply reply = send(settings, "http://shop.test/a");

            assertThat(text(reply)).isEqualTo("http://shop.test/a Basic YW5uOnB3");
            assertThat(reply.sentHeaders().has("Proxy-Authorization")).isFalse();
        }
    }

    @Test
    void aServerWithoutTlsIsATlsFailure() throws Exception {
        try (RawServer plain = new RawServer(peer -> {
            peer.write("HTTP/1.1 400 Bad Request\r\n\r\n");
            peer.hang();
        })) {
            assertThat(failure(Kind.TLS, () -> send(ClientSettings.DEFAULT, "https://127.0.0.1:" + plain.port()))
                            .neverSent())
                    .isTrue();
        }
    }
}
