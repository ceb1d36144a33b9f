package dev.proofload.system.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.proofload.net.ClientSettings;
import dev.proofload.net.HttpProtocol;
import dev.proofload.net.NetFailure;
import dev.proofload.net.ProxySettings;
import dev.proofload.net.RequestBody;
import dev.proofload.net.WebRequest;
import dev.proofload.net.client.Connector;
import dev.proofload.net.client.WebClient;
import dev.proofload.net.client.WebReply;
import dev.proofload.net.tls.TlsSettings;
import dev.proofload.process.Ports;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Nginx;
import dev.proofload.system.harness.Product;
import dev.proofload.system.harness.Programs;
import dev.proofload.system.harness.Tinyproxy;
import dev.proofload.testing.Certificates;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The client against nginx, whose log tells what arrived. */
class ClientAgainstNginxTest {
    private static final String CONFIGURATION = """
            log_format seen '$http_x_test $server_protocol $connection $remote_addr>$server_addr $ssl_client_s_dn'
                            ' $ssl_session_reused $request_length/$bytes_sent $http_via';
            access_log seen.log seen;
            ssl_certificate %5$s; ssl_certificate_key %6$s; ssl_client_certificate %7$s; ssl_verify_client optional;
            ssl_protocols TLSv1.2 TLSv1.3; root %8$s; client_max_body_size 20m; large_client_header_buffers 4 64k;
            server {
              listen 127.0.0.1:%1$d; listen 127.0.0.2:%1$d; listen 127.0.0.3:%1$d;
              listen 127.0.0.1:%2$d http2; listen 127.0.0.1:%3$d ssl http2;
              location / { return 200 ok; }
              location /files/ { dav_methods PUT; create_full_put_path on; gzip on; gzip_types *; }
              location ~ [.]br$ { add_header Content-Encoding br; }
              location ~ [.]zst$ { add_header Content-Encoding zstd; }
              location /small { client_max_body_size 1k; return 200 ok; }
            }
            server {
              listen 127.0.0.1:%4$d ssl; ssl_protocols TLSv1.2;
              location / { return 200 ok; }
              location /files/ { dav_methods PUT; create_full_put_path on; }
              location /small { client_max_body_size 1k; return 200 ok; }
            }
            server {
              listen 127.0.0.5:%1$d; listen 127.0.0.5:%2$d http2; listen 127.0.0.5:%3$d ssl http2;
              keepalive_timeout 200ms; keepalive_requests 3; location / { return 200 ok; }
            }
            """;
    private static final Duration TIMEOUT = Duration.ofSeconds(60);
    private static final Path FILES = Product.scratch("files");
    private static final int[] PORTS = {Ports.free(), Ports.free(), Ports.free(), Ports.free()};
    private static final byte[] TEXT = new Random(1)
            .ints(1_500_000, 0, 100_000)
            .mapToObj(Integer::toString)
            .collect(Collectors.joining(" "))
            .getBytes(StandardCharsets.US_ASCII);
    private static Nginx nginx;

    private final String test = UUID.randomUUID().toString();

    enum Way {
        PLAIN("http", 0, HttpProtocol.AUTO, "HTTP/1.1"),
        PRIOR_KNOWLEDGE("http", 1, HttpProtocol.HTTP_2, "HTTP/2.0"),
        TLS("https", 2, HttpProtocol.HTTP_1_1, "HTTP/1.1"),
        ALPN("https", 2, HttpProtocol.AUTO, "HTTP/2.0"),
        TLS_1_2_WITHOUT_HTTP_2("https", 3, HttpProtocol.AUTO, "HTTP/1.1");

        final String origin;
        final HttpProtocol protocol;
        final String logged;

        Way(String scheme, int port, HttpProtocol protocol, String logged) {
            this.origin = scheme + "://localhost:" + PORTS[port];
            this.protocol = protocol;
            this.logged = logged;
        }

        ClientSettings settings() {
            return ClientSettings.DEFAULT.withProtocol(protocol).withTls(Certificates.trusting("ca.pem"));
        }
    }

    @BeforeAll
    static void start() throws IOException {
        nginx = new Nginx(CONFIGURATION.formatted(
                PORTS[0],
                PORTS[1],
                PORTS[2],
                PORTS[3],
                Certificates.file("server.pem"),
                Certificates.file("server.key"),
                Certificates.file("ca.pem"),
                FILES));
    }

    @AfterAll
    static void stop() {
        if (nginx != null) {
            nginx.close();
        }
    }

    private WebRequest request(String method, Way way, String path) {
        return WebRequest.of(method, URI.create(way.origin + path)).withHeader("X-Test", test);
    }

    /** One column of this test's lines, once there are this many. */
    private List<String> logged(int column, int lines) {
        return await().pollDelay(Duration.ZERO)
                .until(
                        () -> nginx.log("seen.log").stream()
                                .filter(line -> line.startsWith(test))
                                .map(line -> line.split(" ")[column])
                                .toList(),
                        found -> found.size() == lines);
    }

    @ParameterizedTest
    @EnumSource
    void filesLargerThanAnyWindowGoUpAndComeBackOnOneConnection(Way way) throws Exception {
        RequestBody body =
                RequestBody.streamed(way.ordinal() % 2 == 0 ? -1 : TEXT.length, () -> new ByteArrayInputStream(TEXT));
        WebRequest get = request("GET", way, "/files/" + way).withHeader("X-Large", "~".repeat(20_000));
        try (WebClient client = new Connector(way.settings()).newClient()) {
            assertThat(client.send(request("PUT", way, "/files/" + way).withBody(body), TIMEOUT)
                            .status())
                    .isEqualTo(201);
            assertThat(client.send(get, TIMEOUT).body()).isEqualTo(TEXT);
            assertThat(client.send(get.to("HEAD", get.url()), TIMEOUT).headers().first("Content-Length"))
                    .isEqualTo("" + TEXT.length);

            assertThat(FILES.resolve("files/" + way)).hasBinaryContent(TEXT);
            assertThat(logged(1, 3)).containsOnly(way.logged);
            assertThat(logged(2, 3).stream().distinct()).hasSize(1);
            assertThat(client.send(request("PUT", way, "/small").withBody(RequestBody.of(TEXT)), TIMEOUT)
                            .status())
                    .isEqualTo(413);
            assertThat(client.send(request("GET", way, "/"), TIMEOUT).status()).isEqualTo(200);
        }
    }

    @ParameterizedTest
    @CsvSource({"PLAIN, '', gzip", "ALPN, '', gzip", "TLS, .br, br", "PRIOR_KNOWLEDGE, .zst, zstd"})
    void whatOtherProgramsCompressedIsUndone(Way way, String ending, String encoding) throws Exception {
        byte[] text = Arrays.copyOf(TEXT, 600_000);
        Path file = Files.write(Files.createDirectories(FILES.resolve("files")).resolve(test), text);
        if (!ending.isEmpty()) {
            new Command(Programs.need(encoding.equals("br") ? "brotli" : "zstd"), "-5", file.toString())
                    .run()
                    .assertExit(0);
        }
        try (WebClient client = new Connector(way.settings()).newClient()) {
            WebReply reply = client.send(
                    request("GET", way, "/files/" + test + ending)
                            .withHeader("Accept-Encoding", WebClient.ALL_ENCODINGS),
                    TIMEOUT);

            assertThat(reply.headers().first("Content-Encoding")).isEqualTo(encoding);
            assertThat(reply.body()).isEqualTo(text);
            assertThat(reply.stats().bytesReceived()).isLessThan(text.length * 2 / 3);
            if (way.logged.equals("HTTP/1.1")) {
                assertThat(logged(6, 1))
                        .containsExactly(
                                reply.stats().bytesSent() + "/" + reply.stats().bytesReceived());
            }
        }
    }

    @Test
    void connectionsThatNginxEndsForIdlenessOrUseAreReplacedAndEachRequestArrivesOnce() throws Exception {
        List<Way> ways = List.of(Way.PLAIN, Way.PRIOR_KNOWLEDGE, Way.TLS, Way.ALPN);
        List<WebClient> clients = new ArrayList<>();
        ways.forEach(way -> clients.add(new Connector(way.settings()).newClient()));
        int opened = 0;
        for (int round = 0; round < 2; round++) {
            Thread.sleep(round * 1000L);
            for (int request = 0; request < 4 * ways.size(); request++) {
                WebRequest post = request("POST", ways.get(request / 4), "/")
                        .withResolver(name -> InetAddress.getAllByName("127.0.0.5"));
                opened += clients.get(request / 4).send(post, TIMEOUT).stats().newConnection() ? 1 : 0;
            }
        }
        clients.forEach(WebClient::close);

        assertThat(logged(2, 32).stream().distinct()).hasSize(opened).hasSizeGreaterThanOrEqualTo(16);
    }

    /** Each user pauses for just about the idle limit, so that requests and closes cross. */
    @Tag("release")
    @ParameterizedTest
    @EnumSource(names = {"PLAIN", "TLS", "PRIOR_KNOWLEDGE", "ALPN"})
    void inARaceWithTheIdleLimitNoRequestArrivesTwice(Way way) throws Exception {
        Connector connector = new Connector(way.settings());
        Queue<String> answered = new ConcurrentLinkedQueue<>();
        Queue<NetFailure> failures = new ConcurrentLinkedQueue<>();
        Callable<Void> user = () -> {
            try (WebClient client = connector.newClient()) {
                for (int loop = 0; loop < 25; loop++) {
                    String id = test + UUID.randomUUID();
                    try {
                        client.send(
                                request("POST", way, "/")
                                        .withHeader("X-Test", id)
                                        .withResolver(name -> InetAddress.getAllByName("127.0.0.5")),
                                TIMEOUT);
                        answered.add(id);
                    } catch (NetFailure e) {
                        failures.add(e);
                    }
                    LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(198_000_000, 202_000_000));
                }
            }
            return null;
        };
        ExecutorService users = Executors.newCachedThreadPool();
        users.invokeAll(Collections.nCopies(20, user));
        users.shutdown();

        System.out.println(way + ": " + failures.size() + " of 500 requests crossed a close");
        assertThat(answered.size() + failures.size()).isEqualTo(500);
        assertThat(logged(0, answered.size())).containsExactlyInAnyOrderElementsOf(answered);
        assertThat(failures)
                .allMatch(failure -> failure.kind() == NetFailure.Kind.CONNECTION_RESET && !failure.neverSent());
        // Only HTTP/2 tells which requests a closing server has left alone.
        assertThat(failures).hasSizeLessThan(way.logged.equals("HTTP/2.0") ? 1 : 250);
    }

    @Test
    void aUserShowsItsCertificateAndResumesOnlyItsOwnSession() throws Exception {
        TlsSettings mutual = new TlsSettings(
                Optional.of(Certificates.file("ca.pem")),
                "",
                false,
                Optional.of(Certificates.file("client.p12")),
                Optional.empty(),
                Certificates.PASSWORD);
        Connector connector = new Connector(Way.ALPN.settings().withTls(mutual).withLifetime(Duration.ZERO));
        try (WebClient first = connector.newClient();
                WebClient second = connector.newClient();
                WebClient byKeystore = new Connector(Way.TLS.settings()).newClient()) {
            byKeystore.useKeys(mutual.keyManagers().orElseThrow().getKeyManagers());
            for (WebClient client : List.of(first, first, second, byKeystore)) {
                client.send(request("GET", Way.ALPN, "/"), TIMEOUT);
            }
        }

        assertThat(logged(4, 4)).containsOnly("CN=client");
        assertThat(logged(5, 4)).containsExactly(".", "r", ".", ".");
    }

    @Test
    void insistingOnHttp2FailsWhereItIsNotOffered() {
        try (WebClient client = new Connector(Way.ALPN.settings().withProtocol(HttpProtocol.HTTP_2)).newClient()) {
            assertThatThrownBy(() -> client.send(request("GET", Way.TLS_1_2_WITHOUT_HTTP_2, "/"), TIMEOUT))
                    .hasMessageContaining("does not offer HTTP/2");
            assertThatThrownBy(() -> client.send(request("GET", Way.PLAIN, "/"), TIMEOUT))
                    .hasMessageContaining("does not speak HTTP/2");
        }
    }

    @Test
    void usersSpreadOverAllAddressesAtBothEndsAndPassOverOneThatRefuses() throws Exception {
        List<InetAddress> sources = List.of(InetAddress.getByName("127.0.0.8"), InetAddress.getByName("127.0.0.9"));
        Connector connector = new Connector(ClientSettings.DEFAULT.withSourceAddresses(sources));
        for (int user = 0; user < 6; user++) {
            InetAddress[] found = {
                InetAddress.getByName("127.0.0.3"), InetAddress.getByName(user < 4 ? "127.0.0.2" : "127.0.0.4")
            };
            try (WebClient client = connector.newClient(user)) {
                client.send(request("GET", Way.PLAIN, "/").withResolver(name -> found), TIMEOUT);
            }
        }

        assertThat(logged(3, 6))
                .containsExactly(
                        "127.0.0.8>127.0.0.2",
                        "127.0.0.9>127.0.0.3",
                        "127.0.0.9>127.0.0.2",
                        "127.0.0.8>127.0.0.3",
                        "127.0.0.8>127.0.0.3",
                        "127.0.0.9>127.0.0.3");
    }

    @Test
    void aProxyPassesPlainRequestsOnAndTunnelsTheRest() throws Exception {
        try (Tinyproxy proxy = new Tinyproxy()) {
            for (Way way : List.of(Way.PLAIN, Way.PRIOR_KNOWLEDGE, Way.ALPN)) {
                try (WebClient client = through(proxy, way, Tinyproxy.PASSWORD, "other.test")) {
                    for (int request = 0; request < (way == Way.PLAIN ? 1 : 2); request++) {
                        assertThat(client.send(request("GET", way, "/a?b"), TIMEOUT)
                                        .body())
                                .asString()
                                .isEqualTo("ok");
                    }
                }
            }
            try (WebClient direct = through(proxy, Way.PLAIN, "wrong", "local*");
                    WebClient refused = through(proxy, Way.TLS, "wrong", "")) {
                assertThat(direct.send(request("GET", Way.PLAIN, "/"), TIMEOUT).status())
                        .isEqualTo(200);
                assertThatThrownBy(() -> refused.send(request("GET", Way.TLS, "/"), TIMEOUT))
                        .hasMessageContaining("the proxy answered 40")
                        .isInstanceOfSatisfying(
                                NetFailure.class,
                                failure -> assertThat(failure.neverSent()).isTrue());
            }

            assertThat(proxy.requests())
                    .containsExactly(
                            "GET " + Way.PLAIN.origin + "/a?b HTTP/1.1",
                            "CONNECT localhost:" + PORTS[1] + " HTTP/1.1",
                            "CONNECT localhost:" + PORTS[2] + " HTTP/1.1",
                            "CONNECT localhost:" + PORTS[2] + " HTTP/1.1");
            assertThat(logged(7, 6)).containsExactlyInAnyOrder("1.1", "-", "-", "-", "-", "-");
        }
    }

    private static WebClient through(Tinyproxy proxy, Way way, String password, String direct) {
        ProxySettings settings = new ProxySettings(
                ProxySettings.address("127.0.0.1:" + proxy.port),
                Tinyproxy.USER,
                password,
                ProxySettings.hosts(direct));
        return new Connector(way.settings().withProxies(settings)).newClient();
    }
}
