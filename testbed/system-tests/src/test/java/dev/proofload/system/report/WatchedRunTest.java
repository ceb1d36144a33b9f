package dev.proofload.system.report;

import static dev.proofload.testing.Plans.get;
import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.users;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.proofload.testing.Engine;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A real run in Chromium, from its first second to its verdict. The run waits only seconds for a page, hence the tag. */
@Tag("timing")
class WatchedRunTest {
    private static final String HOSTILE = "<img src=x onerror=alert(1)>";

    @AutoClose
    private final WebServer server = new WebServer();

    private final Semaphore steps = new Semaphore(0);

    WatchedRunTest() throws IOException {}

    @Test
    void anOpenPageFollowsTheRunAndEndsWithItsVerdict() throws Exception {
        int port = WebServer.closedPort();
        AtomicInteger scrapes = new AtomicInteger();
        String target =
                server.page("/metrics", 200, any -> "process_cpu_seconds_total " + scrapes.incrementAndGet() + "\n");
        AtomicReference<Page> watching = new AtomicReference<>();

        try (ReportBrowser browser = new ReportBrowser()) {
            Engine.Outcome run = Engine.run(
                    plan(users(
                            get("First", held("/first", 200)),
                            get(HOSTILE, held("/second", 500)),
                            get("Last", held("/last", 200)))),
                    engine -> {
                        try {
                            awaitListening(port);
                            watching.set(browser.open(URI.create("http://127.0.0.1:" + port + "/")));
                            watch(watching.get());
                        } finally {
                            steps.release(3);
                        }
                        watching.get().waitForSelector("body[data-state=ended]");
                    },
                    "prometheus.port=" + port,
                    "monitor=" + target,
                    "proofload.limits=Last: p95 < 600s",
                    "threadCount=1",
                    "loops=1",
                    "timeout=120000");

            Page page = watching.get();
            assertThat(page.locator(".verdict").first().innerText()).contains("FAIL");
            assertThat(page.innerText("body"))
                    .isEqualTo(browser.open(run.assertExit(1).folder().html().toUri())
                            .innerText("body"));
        }
    }

    private void watch(Page page) {
        assertThat(page.getAttribute("body", "data-state")).isEqualTo("running");
        steps.release();
        awaitText(page, "#steps", "First");
        steps.release();
        awaitText(page, "#steps", HOSTILE);
        awaitText(page, "body", "The target's resources");

        assertThat(page.locator(".verdict").first().innerText()).contains("RUNNING");
        assertThat(page.innerText("#limits")).contains("Last: p95", "not measured yet", "broken");
        assertThat(page.innerText("body")).doesNotContainIgnoringCase("inconclusive");
        assertThat(page.locator("img").count()).isZero();
    }

    private static void awaitText(Page page, String where, String text) {
        page.locator(where).filter(new Locator.FilterOptions().setHasText(text)).waitFor();
    }

    private String held(String path, int status) {
        return server.page(path, status, exchange -> steps.tryAcquire(2, TimeUnit.MINUTES) ? "ok" : "late");
    }

    private static void awaitListening(int port) {
        await().atMost(Duration.ofMinutes(1)).ignoreExceptions().until(() -> {
            try (Socket probe = new Socket(InetAddress.getLoopbackAddress(), port)) {
                return probe.isConnected();
            }
        });
    }
}
