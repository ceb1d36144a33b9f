package dev.proofload.system.load;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.WebServer;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A plan with nothing of ours in it, as most users will bring. */
@Tag("timing")
class OtherPluginsTest {
    @Test
    @Tag("release")
    void capacityIsFoundUnderTheConcurrencyThreadGroupAndBesideABackendListener() throws Exception {
        Semaphore fourWorkers = new Semaphore(4, true);
        List<String> written = new CopyOnWriteArrayList<>();
        try (WebServer target = new WebServer();
                WebServer influx = new WebServer()) {
            String work = target.page("/", 200, exchange -> {
                fourWorkers.acquire();
                try {
                    Thread.sleep(100);
                    return "ok";
                } finally {
                    fourWorkers.release();
                }
            });
            String write = influx.page("/write", 204, exchange -> {
                written.add(new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
                return "";
            });

            Finished run = Product.proofload(
                            "run",
                            Path.of(getClass()
                                            .getResource("/plans/concurrency.jmx")
                                            .toURI())
                                    .toString())
                    .with("--lib", jarOf("com.blazemeter.jmeter.threads.concurrency.ConcurrencyThreadGroup"))
                    .with("--lib", jarOf("kg.apc.jmeter.JMeterPluginsUtils"))
                    .with("-Jport=" + URI.create(work).getPort(), "-JinfluxUrl=" + write)
                    .run();

            JsonNode summary = run.summary();
            assertThat(summary.at("/total/count").asInt()).as(run.console()).isEqualTo(target.requests());
            assertThat(summary.at("/capacity/knee").asDouble())
                    .as(run.console())
                    .isBetween(3.5, 6.5);
            assertThat(summary.at("/capacity/peakThroughput").asDouble())
                    .as(run.console())
                    .isBetween(34.0, 46.0);
            assertThat(summary.path("findings").findValuesAsText("code"))
                    .as(run.console())
                    .isSubsetOf("generator-lag", "generator-cpu");
            assertThat(written).anyMatch(lines -> lines.contains("transaction=Work"));
        }
    }

    private static String jarOf(String className) throws Exception {
        Class<?> type = Class.forName(className, false, OtherPluginsTest.class.getClassLoader());
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI())
                .toString();
    }
}
