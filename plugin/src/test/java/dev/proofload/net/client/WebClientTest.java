package dev.proofload.net.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.proofload.net.ClientSettings;
import dev.proofload.net.Cookies;
import dev.proofload.net.Headers;
import dev.proofload.net.NetFailure;
import dev.proofload.net.NetFailure.Kind;
import dev.proofload.net.RequestBody;
import dev.proofload.net.WebRequest;
import dev.proofload.results.ErrorKind;
import dev.proofload.settings.BadInputException;
import dev.proofload.testing.RawServer;
import dev.proofload.testing.WebServer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class WebClientTest {
    static final Duration LONG = Duration.ofSeconds(30);
    static final Duration SHORT = Duration.ofMillis(150);

    private final WebClient client = new Connector(ClientSettings.DEFAULT).newClient();

    static NetFailure failure(Kind kind, ThrowingCallable exchange) {
        NetFailure failure = catchThrowableOfType(NetFailure.class, exchange);
        assertThat(failure).as("the failure").isNotNull();
        assertThat(failure.kind()).as(failure.toString()).isEqualTo(kind);
        return failure;
    }

    static String text(WebReply reply) {
        return new String(reply.body(), StandardCharsets.UTF_8);
    }

    @AfterEach
    void close() {
        client.close();
    }

    private WebReply get(RawServer server) throws NetFailure {
        return client.send(WebRequest.get(server.url("/")), LONG);
    }

    @Test
    void aUserKeepsItsConnectionAndEachExchangeCountsItsOwnBytes() throws Exception {
        try (RawServer server = RawServer.answering(RawServer.OK)) {
            WebRequest request = WebRequest.get(server.url("/a/é?q=1#top")).withHeader("X-Note", "one\r\nX-Other: two");

            WebReply first = client.send(request, LONG);
            WebReply second = client.send(request, LONG);

            String sent = "GET /a/%C3%A9?q=1 HTTP/1.1\r\nHost: 127.0.0.1:" + server.port()
                    + "\r\nUser-Agent: Proofload\r\nX-Note: one  X-Other: two\r\n\r\n";
            assertThat(server.requests()).containsExactly(sent, sent);
            assertThat(server.connections()).isEqualTo(1);
            assertThat(text(second)).isEqualTo("ok");
            assertThat(first.stats().newConnection()).isTrue();
            assertThat(first.stats().firstByteNanos())
                    .isBetween(first.stats().connectNanos(), first.stats().totalNanos());
            assertThat(second.stats().newConnection()).isFalse();
            assertThat(second.stats().connectNanos()).isZero();
            assertThat(second.stats().bytesSent()).isEqualTo(sent.length());
            assertThat(second.stats().bytesReceived()).isEqualTo(RawServer.OK.length());
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "HTTP/1.1 200 OK|Transfer-Encoding: chunked||1;x=y|o|1|k|0|Trailer: t||",
                "HTTP/1.1 100 Continue||HTTP/1.1 103 Early Hints|Link: </a>||HTTP/1.1 200 OK|Content-Length: 2||ok",
                "|HTTP/1.1 200|content-length : 2|no header|Content-Length: 2||ok",
                "HTTP/1.0 200 OK|Connection: Keep-Alive|Folded: a| b|Content-Length:2||ok"
            })
    void repliesThatBrowsersReadAreReadOnOneConnection(String reply) throws Exception {
        try (RawServer server = RawServer.answering(reply.replace("|", "\r\n"))) {
            assertThat(List.of(get(server), get(server))).allSatisfy(each -> {
                assertThat(each.status()).isEqualTo(200);
                assertThat(text(each)).isEqualTo("ok");
            });
            assertThat(server.connections()).isEqualTo(1);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "HTTP/1.1 200 OK|Connection: x, close|Content-Length: 2||ok",
                "HTTP/1.0 200 OK|Content-Length: 2||ok",
                "HTTP/1.1 200 OK|Content-Length: 2||okHTTP/1.1 500 Stray||"
            })
    void aConnectionThatCannotGoOnIsNotUsedAgain(String reply) throws Exception {
        try (RawServer server = RawServer.answering(reply.replace("|", "\r\n"))) {
            assertThat(List.of(text(get(server)), text(get(server)))).containsOnly("ok");
            assertThat(server.connections()).isEqualTo(2);
        }
    }

    @Test
    void aBodyMayEndWithTheConnectionAndAReplyToHeadHasNone() throws Exception {
        try (RawServer closing = RawServer.answeringOnce("HTTP/1.1 200 OK\r\n\r\nall of it");
                RawServer head =
                        RawServer.answering("HTTP/1.1 200 OK\r\nContent-Length: 9\r\nContent-Encoding: gzip\r\n\r\n")) {
            assertThat(text(get(closing))).isEqualTo("all of it");
            assertThat(client.send(WebRequest.of("HEAD", head.url("/")), LONG).body())
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            value = {
                "SSH-2.0-OpenSSH|# PROTOCOL",
                "HTTP/1.1 000 None||# PROTOCOL",
                "HTTP/1.1 101 Unasked||# PROTOCOL",
                "HTTP/1.1 200 OK|Content-Length: -1||# PROTOCOL",
                "HTTP/1.1 200 OK|Content-Length: 1|Content-Length: 2||ok# PROTOCOL",
                "HTTP/1.1 200 OK|Transfer-Encoding: chunked||zz|ok|0||# PROTOCOL",
                "HTTP/1.1 200 OK|Transfer-Encoding: chunked||1|ok|0||# PROTOCOL",
                "HTTP/1.1 200 OK|Content-Encoding: gzip|Content-Length: 2||ok# PROTOCOL",
                "''# CONNECTION_RESET",
                "HTTP/1.1 200 OK|Content-Le# CONNECTION_RESET",
                "HTTP/1.1 200 OK|Content-Length: 2000000000||ok# CONNECTION_RESET",
                "HTTP/1.1 200 OK|Content-Encoding: br|Content-Length: 20||ok# CONNECTION_RESET",
                "HTTP/1.1 200 OK|Transfer-Encoding: chunked||5|ok# CONNECTION_RESET",
                "HTTP/1.1 200 OK|Transfer-Encoding: chunked||2|ok# CONNECTION_RESET",
                "HTTP/1.1 200 OK|Transfer-Encoding: chunked||2|ok|# CONNECTION_RESET"
            })
    void aBrokenReplyFailsWithItsKind(String reply, Kind kind) throws Exception {
        try (RawServer server = RawServer.answeringOnce(reply.replace("|", "\r\n"))) {
            assertThat(failure(kind, () -> get(server)).neverSent()).isFalse();
            assertThat(server.requests()).hasSize(1);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "'HTTP/1.1 200 OK|X: ', x, 10, TIMEOUT",
        "'HTTP/1.1 200 OK|Content-Length: 99999||', x, 10, TIMEOUT",
        "'HTTP/1.1 200 OK||', x, 0, TIMEOUT",
        "'HTTP/1.1 200 OK|X: ', x, 0, PROTOCOL",
        "'HTTP/1.1 200 OK|', 'X: y|', 0, PROTOCOL",
        "'', 'HTTP/1.1 100 Continue||', 0, PROTOCOL"
    })
    void aReplyWithoutAnEndIsGivenUp(String start, String repeated, int pause, Kind kind) throws Exception {
        try (RawServer server = new RawServer(peer -> {
            peer.readHead();
            peer.write(start.replace("|", "\r\n"));
            while (true) {
                peer.write(repeated.replace("|", "\r\n").repeat(pause == 0 ? 1000 : 1));
                Thread.sleep(pause);
            }
        })) {
            failure(
                    kind,
                    () -> client.open(WebRequest.get(server.url("/")), kind == Kind.TIMEOUT ? SHORT : LONG)
                            .read(100));
            server.awaitHangUp();
        }
    }

    @Test
    void aLongBodyIsCutAndEitherReadOnOrHungUpOn() throws Exception {
        try (RawServer server =
                RawServer.answering("HTTP/1.1 200 OK\r\nContent-Length: 100000\r\n\r\n" + "x".repeat(100_000))) {
            WebRequest request = WebRequest.get(server.url("/"));

            assertThat(client.open(request, LONG).read(100_000).isCut()).isFalse();
            WebReply cut = client.open(request, LONG).read(5);
            assertThat(cut.isCut()).isTrue();
            assertThat(text(cut)).isEqualTo("xxxxx");
            assertThat(cut.stats().bytesReceived()).isGreaterThan(100_000);
            assertThat(client.open(request, LONG).readAtMost(5).isCut()).isTrue();
            server.awaitHangUp();
            assertThat(server.connections()).isEqualTo(1);
        }
    }

    @Test
    void aStreamGivesEachPieceAsItArrivesAndAnotherThreadCanCloseIt() throws Exception {
        try (RawServer server = new RawServer(peer -> {
            peer.readHead();
            peer.write("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n3\r\none\r\n");
            peer.hang();
        })) {
            WebReply reply = client.open(WebRequest.get(server.url("/")), LONG);

            assertThat(reply.stream().read(new byte[100])).isEqualTo(3);
            CompletableFuture.runAsync(reply::close);
            failure(Kind.ABORTED, () -> reply.stream().read());
        }
    }

    @Test
    void whatFailsBeforeSendingSaysSo() throws Exception {
        WebRequest named = WebRequest.get(URI.create("http://shop_1.test/"));
        CountDownLatch never = new CountDownLatch(1);
        try (RawServer silent = new RawServer(RawServer.Peer::hang)) {
            List<NetFailure> failures = List.of(
                    failure(
                            Kind.CONNECTION_REFUSED,
                            () -> client.send(
                                    WebRequest.get(URI.create("http://127.0.0.1:" + WebServer.closedPort())), LONG)),
                    failure(
                            Kind.UNKNOWN_HOST,
                            () -> client.send(
                                    named.withResolver(host -> {
                                        throw new UnknownHostException(host);
                                    }),
                                    LONG)),
                    failure(
                            Kind.TIMEOUT,
                            () -> client.send(
                                    named.withResolver(host -> {
                                        Uninterruptibles.awaitUninterruptibly(never);
                                        return new InetAddress[0];
                                    }),
                                    SHORT)),
                    failure(
                            Kind.TIMEOUT,
                            () -> client.send(
                                    WebRequest.get(URI.create("https://127.0.0.1:" + silent.port())), SHORT)));

            assertThat(failures).allSatisfy(failure -> {
                assertThat(failure.neverSent()).isTrue();
                assertThat(ErrorKind.ofException(failure.toString()).name())
                        .isEqualTo(failure.kind().name());
            });
            assertThat(failures.get(2))
                    .hasMessage("No complete reply within 150 ms, while connecting to shop_1.test:80");
        } finally {
            never.countDown();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anAbortOrAnInterruptEndsTheWaitAndSparesTheNextRequest(boolean interrupt) throws Exception {
        Thread user = Thread.currentThread();
        try (RawServer server = new RawServer(peer -> {
            peer.readHead();
            if (peer.number() > 1) {
                peer.write(RawServer.OK);
            } else if (interrupt) {
                user.interrupt();
            } else {
                client.abort();
            }
            peer.hang();
        })) {
            assertThat(failure(Kind.ABORTED, () -> get(server)).neverSent()).isFalse();
            assertThat(Thread.interrupted()).isEqualTo(interrupt);
            assertThat(text(get(server))).isEqualTo("ok");

            client.close();
            assertThat(failure(Kind.ABORTED, () -> get(server)).neverSent()).isTrue();
        }
    }

    @Test
    void bodiesOfEveryKindArriveWhole(@TempDir Path folder) throws Exception {
        String large = "0123456789".repeat(20_000);
        RequestBody file = RequestBody.ofFile(Files.writeString(folder.resolve("body"), large));
        RequestBody unknown =
                RequestBody.streamed(-1, () -> new ByteArrayInputStream(large.getBytes(StandardCharsets.UTF_8)));
        try (WebServer server = new WebServer()) {
            WebRequest post = WebRequest.of(
                            "POST",
                            URI.create(server.page(
                                    "/",
                                    200,
                                    exchange -> new String(
                                            exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8))))
                    .withHeader("Content-Length", "1");

            for (RequestBody body : List.of(RequestBody.of(large), file, unknown)) {
                assertThat(text(client.send(post.withBody(body), LONG))).isEqualTo(large);
            }
            assertThat(text(client.send(
                            post.withBody(RequestBody.joined(List.of(RequestBody.of("é"), file, unknown))), LONG)))
                    .isEqualTo("é" + large + large);
            assertThat(server.connections()).isEqualTo(1);

            Files.delete(folder.resolve("body"));
            assertThat(failure(Kind.OTHER, () -> client.send(post.withBody(file), LONG))
                            .neverSent())
                    .isTrue();
        }
    }

    @Test
    void cookiesAreStoredAndSentBesideThoseThatTheRequestNames() throws Exception {
        List<String> stored = new ArrayList<>();
        Cookies jar = new Cookies() {
            @Override
            public String headerFor(URI url) {
                return String.join("; ", stored);
            }

            @Override
            public void store(URI url, String setCookie) {
                stored.add(setCookie);
            }
        };
        try (RawServer server =
                RawServer.answering("HTTP/1.1 204 None\r\nSet-Cookie: a=1\r\nset-cookie: b=2\r\n\r\n")) {
            WebRequest request = WebRequest.get(server.url("/")).withCookies(jar);
            client.send(request, LONG);
            client.send(request.withHeader("Cookie", "b=mine"), LONG);

            assertThat(server.requests().get(0)).doesNotContain("Cookie");
            assertThat(server.requests().get(1)).contains("\r\nCookie: b=mine; a=1\r\n");
        }
    }

    @Test
    void threadsThatShareAClientEachGetTheirOwnReply() throws Exception {
        try (WebServer server = new WebServer()) {
            String url =
                    server.page("/", 200, exchange -> exchange.getRequestURI().getQuery());
            IntStream.range(0, 4)
                    .mapToObj(thread -> CompletableFuture.runAsync(
                            () -> {
                                for (int number = thread; number < 200; number += 4) {
                                    try {
                                        assertThat(text(client.send(
                                                        WebRequest.get(URI.create(url + "?" + number)), LONG)))
                                                .isEqualTo("" + number);
                                    } catch (IOException e) {
                                        throw new AssertionError(e);
                                    }
                                }
                            },
                            work -> new Thread(work).start()))
                    .toList()
                    .forEach(CompletableFuture::join);

            assertThat(server.connections()).isBetween(1, 4);
        }
    }

    @Test
    void whatCannotBeSentIsBadInput() {
        assertThatThrownBy(() -> Headers.of("X: y\r\nZ", "1")).isInstanceOf(BadInputException.class);
        assertThatThrownBy(() -> WebRequest.of("GET /", URI.create("http://a.test/")))
                .isInstanceOf(BadInputException.class);
        for (String url : List.of(
                "ftp://a.test/",
                "/path",
                "mailto:a",
                "http://a.test:0/",
                "http://a.test:x/",
                "http://u:secret@a.test/")) {
            assertThatThrownBy(() -> WebRequest.get(URI.create(url)))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageNotContaining("secret");
        }
    }
}
