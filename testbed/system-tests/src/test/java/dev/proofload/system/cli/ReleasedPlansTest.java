package dev.proofload.system.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.proofload.cli.demo.DemoCatalog;
import dev.proofload.cli.demo.RunningDemo;
import dev.proofload.process.Home;
import dev.proofload.system.harness.Product;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FilenameUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The plans as they were released, with their scripts, data and parameters, run by today's product. */
@Tag("release")
class ReleasedPlansTest {
    private static final Path PLANS = Product.CHECKOUT.resolve("plugin/src/test/resources/format-1/plans");

    static List<Path> plans() {
        return Home.filesIn(PLANS, ".jmx");
    }

    @ParameterizedTest
    @MethodSource("plans")
    void passesAgainstItsDemo(Path plan) throws IOException {
        DemoCatalog released = new ObjectMapper()
                .setDefaultSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY))
                .readValue(PLANS.resolve("demos.json").toFile(), DemoCatalog.class);
        // The converted plan is a recording of the journey that order-creation makes.
        DemoCatalog.PlanEntry entry = released.plan(FilenameUtils.getBaseName(plan.toString()))
                .orElse(released.plans().get("order-creation"));
        Path log = Product.scratch(entry.demo()).resolve("demo.log");
        try (RunningDemo demo =
                new RunningDemo(new Home(Product.HOME.root(), PLANS), entry.demo(), entry.settings(), List.of(), log)) {
            Map<String, String> parameters = new HashMap<>(demo.fill(entry.parameters()));
            parameters.putAll(entry.smoke());

            JsonNode summary = Product.proofload("run", plan.toString(), "--smoke")
                    .parameters(parameters)
                    .run()
                    .assertExit(0)
                    .summary();

            assertThat(summary.path("verdict").asText()).isEqualTo("pass");
            assertThat(summary.at("/total/ok/count").asInt()).isGreaterThanOrEqualTo(6);
        }
    }
}
