package dev.proofload.system.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("release")
class FaultsOnEnginesTest extends TwoEngines {
    private final Path folder = Product.scratch("controller");

    @Test
    void commandsRunOnceOnTheControllerAndNetworkFaultsOnEveryEngine() throws IOException {
        AtomicInteger served503 = new AtomicInteger();
        try (WebServer server = new WebServer()) {
            String url = server.page(
                    "/",
                    exchange -> Files.exists(folder.resolve("down")) && served503.incrementAndGet() > 0 ? 503 : 200,
                    exchange -> "ok");
            Files.writeString(folder.resolve("faults.yaml"), """
                    faults:
                      - {name: outage, at: 1s, for: 1s, run: touch down; echo run >> done, heal: rm down; echo heal >> done}
                      - {name: refuse, at: 5s, for: 1s, network: refuse}
                    """);

            Finished run = run(
                            "http-ramp",
                            "url=" + url,
                            "shape=rate",
                            "rate=40",
                            "threadCount=4",
                            "duration=11",
                            "warmUp=1",
                            "proofload.smoke=true")
                    .with("--faults", "faults.yaml")
                    .in(folder)
                    .run();

            assertThat(failures(run)).as(run.console()).isEmpty();
            assertThat(folder.resolve("done")).hasContent("run\nheal");
            assertThat(run.summary().at("/faults/0/errors").asInt())
                    .isPositive()
                    .isEqualTo(served503.get());
            assertThat(run.summary().at("/faults/1/errors").asInt()).isEqualTo(440 - server.requests());
            for (RunningEngine engine : List.of(first, second)) {
                assertThat(engine.latestRun().resolve("results.jtl")).content().containsIgnoringCase("refused");
                assertThat(engine.latestRun().resolve("faults.log")).doesNotExist();
            }
        }
    }

    @Test
    void theControllerHealsBeforeTheEnginesTearDown() throws IOException {
        try (WebServer server = new WebServer()) {
            String url =
                    server.page("/", exchange -> Files.exists(folder.resolve("down")) ? 503 : 200, exchange -> "ok");
            Files.writeString(folder.resolve("plan.yaml"), """
                    proofload: 1
                    load: {threadCount: 2, rampUpPeriod: 0, duration: 2}
                    steps: [get: "%s", think: 50ms]
                    tearDown: [get: "%1$s"]
                    faults: [{at: 500ms, for: 1h, run: touch down, heal: sleep 1; rm down}]
                    """.formatted(url));

            Finished run = run("plan.yaml").in(folder).run().assertExit(3);

            assertThat(failures(run)).singleElement().asString().startsWith("fault-recovery-unseen");
            assertThat(folder.resolve("down")).doesNotExist();

            Finished late = run("plan.yaml", "duration=0.4").in(folder).run().assertExit(2);

            assertThat(late.console()).contains("the measured load ends after 0.4 s");
        }
    }
}
