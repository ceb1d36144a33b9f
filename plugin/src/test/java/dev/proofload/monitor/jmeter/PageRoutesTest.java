package dev.proofload.monitor.jmeter;

import static dev.proofload.testing.Plans.get;
import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.users;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.proofload.monitor.MonitorFields;
import dev.proofload.results.Role;
import dev.proofload.run.Run;
import dev.proofload.settings.Secrets;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Runs;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.lang3.function.Failable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class PageRoutesTest {
    private static final String SECRET = "hush-hush-4711";

    @AutoClose
    private final WebServer server = new WebServer();

    private final int port = WebServer.closedPort();
    private final CountDownLatch looked = new CountDownLatch(1);
    private final String held = server.page("/held", 200, exchange -> looked.await(1, TimeUnit.MINUTES) ? "ok" : "");

    PageRoutesTest() throws IOException {}

    @Test
    void thePageIsReadOnlyMaskedAndForThisMachineWhileScrapersKeepTheirRoutes() throws Exception {
        Engine.run(
                        plan(users(get("Use " + SECRET, server.page("/ok", 200, exchange -> "ok")), get("Held", held))),
                        engine -> {
                            try {
                                askDuringTheRun();
                            } finally {
                                looked.countDown();
                            }
                            until("GET /live.json", "\"ended\":true");
                        },
                        "prometheus.port=" + port,
                        "prometheus.wait=0",
                        "password=" + SECRET,
                        "proofload.smoke=true",
                        "threadCount=1",
                        "loops=1",
                        "timeout=60000")
                .assertExit(0);
    }

    private void askDuringTheRun() {
        assertThat(until("GET /live", "Use ****")).contains("text/html").doesNotContain(SECRET);
        assertThat(until("GET /live.json", "Use ****"))
                .contains("\"ended\":false")
                .doesNotContain(SECRET);
        assertThat(ask("GET /", "localhost:1", "text/html,*/*")).contains("Use ****", "<html");
        assertThat(ask("GET /live", "[::1]:" + port, "*/*")).contains("<html");
        assertThat(ask("GET /", "shop.test", "*/*")).contains("proofload_users{");
        assertThat(ask("GET /metrics", "shop.test", "text/html")).contains("proofload_users{");
        for (String path : new String[] {"/", "/live", "/live.json"}) {
            assertThat(ask("GET " + path, "localhost.shop.test:" + port, "text/html"))
                    .startsWith("HTTP/1.1 403")
                    .doesNotContain("Use ****");
            assertThat(ask("POST " + path, "localhost", "text/html")).startsWith("HTTP/1.1 405");
        }
        assertThat(ask("GET /summary.json", "localhost", "*/*")).startsWith("HTTP/1.1 404");
        assertThat(ask("GET /live/../run.json", "localhost", "*/*")).startsWith("HTTP/1.1 404");
    }

    @Test
    void aRunWhoseUsualPortIsTakenHasItsPageOnAnother() throws Exception {
        looked.countDown();
        // An address that other runs on this machine do not use.
        try (ServerSocket busy = new ServerSocket(MonitorFields.USUAL_PORT, 1, InetAddress.getByName("127.0.0.4"))) {
            Engine.Outcome run = Engine.run(
                    plan(users(get("Held", held))),
                    "prometheus.port=",
                    "prometheus.ip=127.0.0.4",
                    "threadCount=1",
                    "loops=1");

            assertThat(run.console())
                    .containsPattern("Live: http://127.0.0.4:\\d+/live")
                    .doesNotContain(":" + busy.getLocalPort() + "/live");
        }
    }

    @Test
    void viewersShareOneRenderingAndASlowOneHoldsUpNoInterval() throws Exception {
        Run run = Run.start(Runs.info(), new Secrets(), () -> {});
        AtomicInteger renderings = new AtomicInteger();
        SharedRendering shared = new SharedRendering(run.soFar(), (summary, ended) -> {
            renderings.incrementAndGet();
            Failable.call(() -> looked.await(1, TimeUnit.MINUTES));
            return summary.total().count() + " " + ended;
        });
        CompletableFuture<?> slow = CompletableFuture.runAsync(Failable.asRunnable(shared::get));
        await().atMost(Duration.ofMinutes(1)).until(() -> renderings.get() == 1);

        long before = run.soFar().version();
        run.recorder().label(Role.SAMPLER, "Work").succeeded(1000, 0, 0);
        run.recorder().leaveSteps("");
        run.recorder().awaitDelivery();
        assertThat(run.soFar().version()).isGreaterThan(before);
        assertThat(slow).isNotDone();

        looked.countDown();
        slow.join();
        run.end();
        assertThat(shared.get().body()).asString().isEqualTo("1 true");
        assertThat(shared.get()).isSameAs(shared.get());
        assertThat(renderings).hasValue(2);
    }

    @Test
    void anInterruptionWaitsForViewersThoughTheRunIsAlreadyEnding() {
        Run run = Run.start(Runs.info(), new Secrets(), () -> {});
        List<Boolean> judgedAtEachWait = new ArrayList<>();
        run.soFar().holdEndFor(() -> judgedAtEachWait.add(run.soFar().hasEnded()));
        run.onEnd(Run.Stage.DRAIN, run::interrupt);

        run.end();

        assertThat(judgedAtEachWait).containsExactly(true, true);
    }

    private String until(String request, String part) {
        return await().atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .until(() -> ask(request, "127.0.0.1:" + port, "*/*"), reply -> reply.contains(part));
    }

    /** Over a socket, since the JDK's clients set the Host themselves. */
    private String ask(String request, String host, String accept) {
        return Failable.call(() -> {
            try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
                String head = request + " HTTP/1.1\r\nHost: " + host + "\r\nAccept: " + accept;
                socket.getOutputStream()
                        .write((head + "\r\nConnection: close\r\n\r\n").getBytes(StandardCharsets.UTF_8));
                return new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            }
        });
    }
}
