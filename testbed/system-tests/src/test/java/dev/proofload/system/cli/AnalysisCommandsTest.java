package dev.proofload.system.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.Product;
import dev.proofload.system.report.ReportBrowser;
import dev.proofload.testing.Runs;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.apache.commons.lang3.StringUtils;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;

class AnalysisCommandsTest {
    private static final String MARKUP = "</script><img src=x onerror=console.error(1)> & '*b*'";

    /** A minute of two labels under a rising load, with times of about this many milliseconds. */
    private static Path results(String name, int millis) throws IOException {
        Random random = new Random(millis);
        StringBuilder text = new StringBuilder("timeStamp,elapsed,label,responseCode,success,allThreads\n");
        for (int row = 0; row < 3000; row++) {
            boolean failed = row % 500 == 499;
            text.append(StringUtils.joinWith(
                    ",",
                    Runs.START + row * 20,
                    Math.round(millis * Math.exp(0.3 * random.nextGaussian())),
                    row % 2 == 0 ? "Open" : MARKUP,
                    failed ? 500 : 200,
                    !failed,
                    1 + row / 150));
            text.append('\n');
        }
        return Files.writeString(Product.scratch("results").resolve(name), text);
    }

    @Test
    void aResultFileGetsAVerdictAndAPageThatWorksOffline() throws IOException {
        Finished report = Product.proofload(
                        "report", results("shop.jtl", 40).toString(), "--limit", "errors < 1%", "--warm-up", "10")
                .run()
                .assertExit(0);

        Document page = inBrowser(report.results().resolve("report.html"));
        assertThat(page.select("figure"))
                .hasSizeGreaterThanOrEqualTo(7)
                .allMatch(figure -> !figure.select("canvas").isEmpty());
        assertThat(page.select("td").eachText()).contains(MARKUP);
        assertThat(page.select("img")).isEmpty();
    }

    @Test
    void manyLabelsInEverySecondFitASmallHeap() throws IOException {
        StringBuilder text = new StringBuilder("timeStamp,elapsed,label,success\n");
        for (int row = 0; row < 20_000; row++) {
            text.append(StringUtils.joinWith(",", Runs.START + row, 900, "Page " + row % 500, row % 1000 < 500))
                    .append('\n');
        }
        Path file = Files.writeString(Product.scratch("results").resolve("labels.jtl"), text);
        Finished report = Product.proofload("report", file.toString(), "--limit", "errors <= 50%")
                .env("JAVA_OPTS", "-Xmx128m")
                .run()
                .assertExit(0);
        assertThat(report.summary().path("labels")).hasSize(500);
    }

    @Test
    void runningOutOfMemoryOrNotStartingIsNeverAFailedRun() throws IOException {
        Path large = Files.writeString(
                Product.scratch("results").resolve("large.jtl"),
                "<testResults><sample t='1' lb='" + "x".repeat(12 << 20) + "'/></testResults>");
        assertThat(Product.proofload("report", large.toString())
                        .env("JAVA_OPTS", "-Xmx24m")
                        .run()
                        .assertExit(2)
                        .console())
                .contains("ran out of memory", "JAVA_OPTS");
        assertThat(Product.proofload("report", large.toString())
                        .env("JAVA_OPTS", "-Xmxlots")
                        .run()
                        .assertExit(2)
                        .console())
                .contains("-Xmxlots");
    }

    @Test
    void aSlowerRunFailsTheGateAndBothAreCharted() throws IOException {
        Finished compared = Product.proofload(
                        "compare",
                        results("before", 40).toString(),
                        results("<b>after", 60).toString(),
                        "--tolerance",
                        "10%")
                .run()
                .assertExit(1);

        assertThat(compared.console()).contains("\"Open\" is", "% slower in <b>after");
        assertThat(inBrowser(compared.results().resolve("report.html"))
                        .select(".legend button")
                        .eachText())
                .contains("before", "<b>after");
    }

    @Test
    void aSweepRestartsTheUsersTargetAndAFailedStepLosesNoOther() throws IOException {
        try (WebServer server = new WebServer()) {
            String url = server.slowPage("/page", 1);
            Path folder = Product.scratch("sweep");
            String ready = server.page("/ready", 200, exchange -> Files.readString(folder.resolve("up")));
            Finished sweep = Product.proofload("sweep", StockPlan.with().toString(), "-Jurl=" + url, "--out", "out")
                    .with("--vary", "build=old,broken,it's new", "--ready", ready)
                    .in(folder)
                    .with(
                            "--start",
                            "test {value} != broken && echo up {build} >> calls && touch up",
                            "--stop",
                            "echo down >> calls; rm -f up")
                    .run()
                    .assertExit(2);

            assertThat(Files.readAllLines(sweep.folder().resolve("calls")))
                    .containsSubsequence("up old", "down", "up it's new", "down");
            assertThat(sweep.folder().resolve("out/comparison.json")).content().contains("build=old", "build=it's new");
            assertThat(sweep.console()).containsPattern("build=broken +could not run");
        }
    }

    @Test
    void aSweepOfAParameterThatNothingReadsIsRefused() throws IOException {
        assertThat(Product.proofload("sweep", StockPlan.with().toString(), "--vary", "colour=red,blue")
                        .run()
                        .assertExit(2)
                        .console())
                .contains("reads \"colour\"");
    }

    /** The page once its scripts have run, with no name resolving and nothing on the browser's console. */
    private static Document inBrowser(Path page) {
        try (ReportBrowser browser = new ReportBrowser()) {
            return Jsoup.parse(browser.open(page.toUri()).content());
        }
    }
}
