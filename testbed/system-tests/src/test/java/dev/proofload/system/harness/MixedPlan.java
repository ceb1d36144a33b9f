package dev.proofload.system.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.cli.demo.DemoCatalog;
import dev.proofload.cli.demo.RunningDemo;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;

/** One plan with every feature at a gentle pace: Vaadin, MQTT, gRPC, HTTP, Groovy, atomicity and monitoring. */
public final class MixedPlan {
    private static final String VERDICT = "<dev.proofload.jmeter.VerdictListener ";

    private MixedPlan() {}

    /** {@code launcher}, such as {@code proofload run}, as a smoke run of this plan against shared demos. */
    public static Command under(Command launcher) throws IOException {
        return under(launcher, Demos.shared("platform"));
    }

    /** The gRPC calls go to the platform's first store, unless {@code grpcTarget} is given again. */
    public static Command under(Command launcher, RunningDemo platform) throws IOException {
        String groups = IOUtils.resourceToString("/plans/mixed-groups.xml", StandardCharsets.UTF_8);
        Path plan = Files.writeString(
                Product.scratch("mes scénarios").resolve("mixed.jmx"),
                Files.readString(Product.plan("order-creation")).replace(VERDICT, groups + VERDICT));
        Map<String, String> parameters = Demos.parameters(Demos.shared("bookstore"), "order-creation");
        List.of("two-phase-commit", "sensor-pipeline", "participant")
                .forEach(shipped -> parameters.putAll(Demos.parameters(platform, shipped)));
        parameters.put("monitor", platform.parameters().get("monitor"));
        parameters.putAll(DemoCatalog.of(Product.HOME).smoke());
        parameters.put("proofload.smoke", "true");
        return launcher.with(plan.toString()).parameters(parameters);
    }

    public static void assertPassed(JsonNode summary) {
        assertThat(summary.path("verdict").asText())
                .as(summary.path("findings").toString())
                .isEqualTo("pass");
        assertThat(List.of("/labels/Save order/count", "/labels/Call/count", "/mqtt/received", "/atomicity/checked"))
                .allSatisfy(figure ->
                        assertThat(summary.at(figure).asInt()).as(figure).isPositive());
        assertThat(summary.has("resources")).isTrue();
    }
}
