package dev.proofload.system.engines;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.Product;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

/** Two engines that serve all the runs of a test class, one after another. */
abstract class TwoEngines {
    static RunningEngine first;
    static RunningEngine second;

    @BeforeAll
    static void startEngines() {
        first = RunningEngine.start();
        second = RunningEngine.start();
    }

    @AfterAll
    static void stopEngines() {
        first.close();
        second.close();
    }

    /** {@code proofload run} on both. */
    static Command run(String plan, String... parameters) {
        Command command = Product.proofload("run", plan, "--engines", RunningEngine.list(first, second));
        List.of(parameters).forEach(parameter -> command.with("-J" + parameter));
        return command;
    }

    static List<Integer> samplesByEngine(Finished run) {
        JsonNode engines = run.summary().path("engines");
        return List.of(
                engines.path(first.address()).path("count").asInt(-1),
                engines.path(second.address()).path("count").asInt(-1));
    }

    /** The findings that decide the verdict, apart from the lag of three JMeters on a small and busy test machine. */
    static List<String> failures(Finished run) {
        List<String> failures = new ArrayList<>();
        for (JsonNode finding : run.summary().path("findings")) {
            if (!finding.path("effect").asText().equals("note")
                    && !finding.path("code").asText().equals("generator-lag")) {
                failures.add(finding.path("code").asText() + ": "
                        + finding.path("message").asText());
            }
        }
        return failures;
    }
}
