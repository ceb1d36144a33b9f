package dev.proofload.system.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.process.Ports;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.Forked;
import dev.proofload.system.harness.Product;
import dev.proofload.system.harness.Programs;
import dev.proofload.testing.Scrape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ForkedMetricsTest {
    @Test
    void aShippedPlanWithNoSetUpServesCleanMetricsAndReportsItsDemosResourcesAndProfile() throws IOException {
        String promtool = Programs.need("promtool");
        int port = Ports.free();
        Scrape last;
        Finished run;
        try (Forked forked = Product.proofload(
                        "run",
                        "account-mix",
                        "-Jprometheus.port=" + port,
                        "-JthreadCount=4",
                        "-JrampUpPeriod=0",
                        "-Jduration=4")
                .start()) {
            last = Scrape.last(port);
            run = forked.finish();
        }
        Path page = Files.writeString(run.folder().resolve("metrics.txt"), last.text());

        new Command("sh", "-c", "\"$0\" check metrics < \"$1\"", promtool, page.toString())
                .run()
                .assertExit(0);
        assertThat(last.sum("proofload_response_seconds_count"))
                .isEqualTo(run.summary().at("/total/count").asDouble());
        assertThat(run.summary().at("/resources/cpuPercent").asDouble()).isPositive();
        assertThat(run.summary().at("/resources/heapPercent").asDouble()).isBetween(0.01, 100.0);
        assertThat(run.summary().at("/profiles/sources/0/allocation/flat"))
                .as(run.console())
                .isNotEmpty();
    }
}
