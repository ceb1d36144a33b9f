package dev.proofload.system.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Engine.Outcome;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The http-ramp plan, and with it the Proofload HTTP Request, against servers that tell what arrived. */
class HttpRampTest {
    private static final String AWKWARD = "a,b \"c\" ${url} ${__time()} \\d+ (.*)[ $1 Zoë";

    private WebServer server;

    @BeforeEach
    void startServer() throws IOException {
        server = new WebServer();
    }

    @AfterEach
    void stopServer() {
        server.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"POST", "PUT", "PATCH", "DELETE", "GET"})
    void bodyHeadersAndExpectedTextStayText(String method) throws Exception {
        List<String> arrived = new CopyOnWriteArrayList<>();
        String body = AWKWARD + "\n日本語 😀";
        String url = server.page("/", 200, exchange -> {
            arrived.add(exchange.getRequestMethod());
            arrived.add(exchange.getRequestHeaders().getFirst("X-Note"));
            arrived.add(exchange.getRequestHeaders().getFirst("Content-Type"));
            arrived.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            return "<" + body + ">";
        });

        Outcome run = run(
                url,
                "loops=1",
                "method=" + method,
                "body=" + body,
                "expect=" + body,
                "headers=A: 1\nX-Note: " + AWKWARD);

        assertThat(arrived).containsExactly(method, AWKWARD, "application/json", body);
        assertThat(run.verdict()).as(run.console()).isEqualTo("pass");
    }

    @Test
    void aPlainGetCarriesNoBodyAndEachUserKeepsOneConnection() throws Exception {
        String url = server.page(
                "/",
                200,
                exchange -> "type " + exchange.getRequestHeaders().getFirst("Content-Type") + ", length "
                        + exchange.getRequestHeaders().getFirst("Content-Length"));

        Outcome run = run(url, "threadCount=3", "loops=5", "expect=type null, length null");

        assertThat(run.verdict()).as(run.console()).isEqualTo("pass");
        assertThat(server.requests()).isEqualTo(15);
        assertThat(server.connections()).isEqualTo(3);
    }

    @Test
    void anErrorPageWithStatus200FailsAndIsQuoted() throws Exception {
        Outcome run = run(server.page("/", 200, exchange -> "Database is down"), "loops=2", "expect=.*");

        assertThat(run.summary().at("/errorKinds/assertion").asInt()).isEqualTo(2);
        assertThat(run.console()).contains("Database is down");
    }

    @Test
    void aRedirectIsNeverFollowedAndFailsUnlessExpected() throws Exception {
        String url = server.page("/", 302, exchange -> {
            exchange.getResponseHeaders().set("Location", "/login");
            return "";
        });

        Outcome unexpected = run(url, "loops=1");
        Outcome expected = run(url, "loops=1", "expectStatus=200,302");

        assertThat(unexpected.summary().at("/errorKinds/status").asInt()).isEqualTo(1);
        assertThat(unexpected.console()).contains("redirects to /login");
        assertThat(expected.verdict()).isEqualTo("pass");
        assertThat(server.requests()).isEqualTo(2);
    }

    @Test
    void aVeryLongBodyIsReadToItsEndAndCheckedInItsFirstSixteenMegabytes() throws Exception {
        String url = server.page("/", 200, exchange -> "first" + ".".repeat(17 << 20) + "last");

        assertThat(run(url, "loops=2", "expect=first").verdict()).isEqualTo("pass");
        assertThat(server.connections()).isOne();
        assertThat(run(url, "loops=1", "expect=last").console()).contains("Only its first 16777216 bytes were kept");
    }

    @Test
    void aBodyThatTricklesIsATimeoutAndSpoilsNoLaterSample() throws Exception {
        AtomicInteger arrivals = new AtomicInteger();
        String url = server.page("/", 200, exchange -> {
            if (arrivals.incrementAndGet() == 1) {
                exchange.sendResponseHeaders(200, 0);
                for (int drop = 0; drop < 600; drop++) {
                    exchange.getResponseBody().write('.');
                    exchange.getResponseBody().flush();
                    Thread.sleep(50);
                }
            }
            return "ok";
        });

        Outcome run = run(url, "loops=3", "timeout=2000", "expect=ok");

        assertThat(run.summary().at("/errorKinds/timeout").asInt()).isEqualTo(1);
        assertThat(run.total().path("errors").asInt()).isEqualTo(1);
        assertThat(run.total().path("max").asDouble()).isBetween(2000.0, 10_000.0);
    }

    @Test
    void aDroppedConnectionIsNotRetried() throws Exception {
        String url = server.page("/", 200, exchange -> {
            throw new IOException("dropped");
        });

        Outcome run = run(url, "loops=3");

        assertThat(run.summary().at("/errorKinds/connection-reset").asInt()).isEqualTo(3);
        assertThat(server.requests()).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"url=127.0.0.1/path", "method=FETCH", "headers=no colon", "expectStatus=ok"})
    void aBadSettingIsRefusedBeforeAnyLoad(String setting) throws Exception {
        Outcome run = run(server.slowPage("/", 0), "loops=1", setting);

        assertThat(run.exitStatus()).as(run.console()).isEqualTo(2);
        assertThat(server.requests()).isZero();
    }

    @Test
    void aSecretHeaderReachesTheServerAndNoFile() throws IOException {
        String url = server.page(
                "/", 200, exchange -> "got " + exchange.getRequestHeaders().getFirst("Authorization"));

        Finished run = Product.proofload("run", "http-ramp", "--smoke", "-Jurl=" + url, "-Jexpect=welcome")
                .with("-Jheaders=Accept: */*\\nAuthorization: Bearer made-up-4711")
                .run()
                .assertExit(1);

        assertThat(run.console()).contains("got ****").doesNotContain("made-up-4711");
        assertThat(run.filesContaining("made-up-4711")).isEmpty();
    }

    private static Outcome run(String url, String... settings) throws Exception {
        List<String> all =
                new ArrayList<>(List.of("url=" + url, "threadCount=1", "rampUpPeriod=0", "proofload.smoke=true"));
        all.addAll(List.of(settings));
        return Engine.run(Product.plan("http-ramp"), all.toArray(String[]::new));
    }
}
