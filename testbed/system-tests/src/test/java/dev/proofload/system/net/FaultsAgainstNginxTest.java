package dev.proofload.system.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.proofload.net.ClientSettings;
import dev.proofload.net.HttpProtocol;
import dev.proofload.net.NetFailure;
import dev.proofload.net.NetFailure.Kind;
import dev.proofload.net.WebRequest;
import dev.proofload.net.client.Connector;
import dev.proofload.net.client.WebClient;
import dev.proofload.net.client.WebReply;
import dev.proofload.net.fault.NetworkFault;
import dev.proofload.net.fault.NetworkFaults;
import dev.proofload.process.Ports;
import dev.proofload.system.harness.Nginx;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.Certificates;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Network faults on the HTTP client. The log of nginx tells which requests arrived, and on which connection. */
@Timeout(50)
class FaultsAgainstNginxTest {
    private static final String CONFIGURATION = """
            log_format seen '$http_x_test $uri $connection'; access_log seen.log seen;
            ssl_certificate %4$s; ssl_certificate_key %5$s; ssl_protocols TLSv1.3; root %6$s;
            server {
              listen 127.0.0.1:%1$d; listen 127.0.0.1:%2$d http2; listen 127.0.0.1:%3$d ssl http2;
              location / { return 200 $uri; }
              location /closing { keepalive_timeout 0; return 200 $uri; }
              location /large { }
            }
            """;
    /** Longer than a test may take, so a wait that only its deadline ends fails the test. */
    private static final Duration LONG = Duration.ofSeconds(60);

    private static final Duration SHORT = Duration.ofMillis(100);
    private static final int[] PORTS = {Ports.free(), Ports.free(), Ports.free()};
    private static final byte[] LARGE = new byte[5 << 20];
    private static Nginx nginx;

    private final String test = UUID.randomUUID().toString();
    private final NetworkFaults faults = new NetworkFaults();
    private final ExecutorService user = Executors.newSingleThreadExecutor();
    private WebClient client;
    private Way way;

    enum Way {
        PLAIN("http", 0, HttpProtocol.HTTP_1_1),
        HTTP_2("http", 1, HttpProtocol.HTTP_2),
        TLS("https", 2, HttpProtocol.HTTP_1_1),
        HTTP_2_OVER_TLS("https", 2, HttpProtocol.HTTP_2);

        final String origin;
        final HttpProtocol protocol;

        Way(String scheme, int port, HttpProtocol protocol) {
            this.origin = scheme + "://localhost:" + PORTS[port];
            this.protocol = protocol;
        }
    }

    @BeforeAll
    static void start() throws IOException {
        Path files = Product.scratch("files");
        new Random(1).nextBytes(LARGE);
        Files.write(files.resolve("large"), LARGE);
        nginx = new Nginx(CONFIGURATION.formatted(
                PORTS[0], PORTS[1], PORTS[2], Certificates.file("server.pem"), Certificates.file("server.key"), files));
    }

    @AfterAll
    static void stop() {
        if (nginx != null) {
            nginx.close();
        }
    }

    @AfterEach
    void close() {
        client.close();
        user.shutdownNow();
    }

    /** Leaves a connection open, and begins the fault. */
    private void begin(Way chosen, String fault) throws IOException {
        way = chosen;
        ClientSettings settings =
                ClientSettings.DEFAULT.withProtocol(way.protocol).withTls(Certificates.trusting("ca.pem"));
        client = new Connector(settings, (server, reason) -> {}, faults).newClient();
        assertAnswered("/before");
        faults.begin("fault", NetworkFault.parse(fault));
    }

    private WebReply post(String path, Duration timeout) throws NetFailure {
        String method = path.equals("/large") ? "GET" : "POST";
        return client.send(WebRequest.of(method, URI.create(way.origin + path)).withHeader("X-Test", test), timeout);
    }

    private void assertAnswered(String path) throws NetFailure {
        assertThat(post(path, LONG).body()).asString().isEqualTo(path);
    }

    private static void assertFails(Callable<?> request, Kind kind, boolean neverSent) {
        Throwable thrown = catchThrowable(request::call);
        assertThat(thrown instanceof NetFailure ? thrown : thrown.getCause())
                .isInstanceOfSatisfying(
                        NetFailure.class,
                        failure -> assertThat(List.of(failure.kind(), failure.neverSent()))
                                .as(failure.toString())
                                .containsExactly(kind, neverSent));
    }

    /** Returns once the fault has acted on the request. */
    private Future<WebReply> stuck(String path) {
        long before = faults.actions();
        Future<WebReply> reply = user.submit(() -> post(path, LONG));
        await().pollInterval(Duration.ofMillis(5)).until(() -> faults.actions() > before);
        return reply;
    }

    /** One column of this test's lines, once the path is among them. */
    private List<String> logged(int column, String last) {
        return await()
                .pollInterval(Duration.ofMillis(5))
                .until(() -> nginx.log("seen.log"), lines -> lines.toString().contains(test + " " + last + " "))
                .stream()
                .filter(line -> line.startsWith(test))
                .map(line -> line.split(" ")[column])
                .toList();
    }

    @ParameterizedTest
    @EnumSource
    void withDroppedRepliesRequestsArriveAndTheirUsersGoOnWhenTheFaultEnds(Way way) throws Exception {
        begin(way, "drop-replies");
        Future<WebReply> onOpen = stuck("/open");
        logged(1, "/open");
        client.abort();
        assertFails(onOpen::get, Kind.ABORTED, false);
        Future<WebReply> onNew = stuck("/closing");
        logged(1, "/closing");
        assertThat(onNew).isNotDone();

        faults.end("fault");

        assertFails(onNew::get, Kind.CONNECTION_RESET, false);
        assertAnswered("/after");
        assertThat(logged(1, "/after")).containsExactly("/before", "/open", "/closing", "/after");
        List<String> connections = logged(2, "/after");
        assertThat(connections.get(1)).isEqualTo(connections.get(0));
        assertThat(connections.subList(1, 4)).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @EnumSource
    void aRefusedRequestIsProvablyNeverSentThoughAConnectionWasOpen(Way way) throws Exception {
        begin(way, "refuse");
        assertFails(() -> post("/open", LONG), Kind.CONNECTION_REFUSED, true);
        assertFails(() -> post("/new", LONG), Kind.CONNECTION_REFUSED, true);

        faults.end("fault");

        assertAnswered("/after");
        assertThat(logged(1, "/after")).containsExactly("/before", "/after");
    }

    @ParameterizedTest
    @EnumSource
    void aResetEndsWhatIsUnderWayAndEachNewRequestWithAnUnknownOutcome(Way way) throws Exception {
        begin(way, "delay 1h");
        Future<WebReply> underWay = stuck("/under-way");

        faults.begin("other", NetworkFault.parse("reset"));
        faults.end("fault");

        assertFails(underWay::get, Kind.CONNECTION_RESET, false);
        assertFails(() -> post("/new", LONG), Kind.CONNECTION_RESET, false);
        faults.end("other");
        assertAnswered("/after");
    }

    @ParameterizedTest
    @EnumSource
    void nothingGetsThroughABlackholeAndAConnectGoesOnWhenItEnds(Way way) throws Exception {
        begin(way, "blackhole");
        Future<WebReply> onOpen = stuck("/open");
        faults.end("fault");
        assertFails(onOpen::get, Kind.CONNECTION_RESET, false);

        faults.begin("fault", NetworkFault.parse("blackhole"));
        assertFails(() -> post("/new", SHORT), Kind.TIMEOUT, true);
        Future<WebReply> connecting = stuck("/after");
        faults.end("fault");

        assertThat(connecting.get().body()).asString().isEqualTo("/after");
        assertThat(logged(1, "/after")).containsExactly("/before", "/after");
    }

    /** Delaying each read in turn would take minutes. */
    @ParameterizedTest
    @EnumSource
    void aDelayedReplyComesLateAndWholeAndWithinItsDeadline(Way way) throws Exception {
        begin(way, "delay 150ms");
        assertThat(post("/large", LONG).body()).isEqualTo(LARGE);
        WebReply closing = post("/closing", LONG);
        assertThat(closing.body()).asString().isEqualTo("/closing");
        assertThat(closing.stats().firstByteNanos()).isGreaterThan(150_000_000);

        faults.end("fault");
        assertAnswered("/between");
        faults.begin("fault", NetworkFault.parse("delay 1h"));
        assertThat(catchThrowable(() -> post("/late", SHORT))).hasMessageContaining("No complete reply within 100 ms");
        faults.end("fault");
        assertAnswered("/after");
    }
}
