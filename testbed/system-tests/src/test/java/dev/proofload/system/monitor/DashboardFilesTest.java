package dev.proofload.system.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Product;
import dev.proofload.system.harness.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DashboardFilesTest {
    @ParameterizedTest
    @ValueSource(strings = {"overview", "vaadin", "capacity", "mqtt-grpc", "atomicity", "resources"})
    void everyPanelHasAUnitADescriptionAndTheChosenDataSourceAndRun(String name) throws IOException {
        JsonNode dashboard = Dashboards.read(name);

        assertThat(dashboard.at("/templating/list").findValuesAsText("name")).contains("datasource", "run");
        assertThat(dashboard.at("/annotations/list/0/expr").asText())
                .contains("proofload_faults_active{run=~\"$run\"}");
        assertThat(dashboard.path("panels")).isNotEmpty().allSatisfy(panel -> {
            assertThat(panel.path("type").asText()).isIn("timeseries", "stat");
            assertThat(panel.at("/fieldConfig/defaults/unit").asText())
                    .isIn("none", "short", "s", "ms", "percent", "percentunit", "bytes", "Bps", "reqps", "ops", "mps");
            assertThat(panel.path("description").asText()).isNotBlank();
            assertThat(panel.at("/datasource/uid").asText()).isEqualTo("${datasource}");
        });
        assertThat(dashboard.findValuesAsText("expr"))
                .allSatisfy(query -> assertThat(query)
                        .as("filtered by run, and with no percentile inside a sum or a mean")
                        .doesNotContainPattern("proofload_\\w++(?!\\{run=~\"\\$run\")")
                        .doesNotContainPattern(".histogram_quantile|quantile="));
    }

    @Test
    void promtoolAcceptsTheConfigurationAndEachAlertFiresOnlyWhenItShould() {
        String promtool = Programs.need("promtool");
        Path folder = Dashboards.FOLDER.resolve("prometheus");

        new Command(promtool, "check", "config", "prometheus.yml")
                .in(folder)
                .run()
                .assertExit(0);
        new Command(promtool, "test", "rules", "alerts.test.yml")
                .in(folder)
                .run()
                .assertExit(0);
    }

    @Test
    void composePublishesItsPortsOnLoopbackAndMountsFilesThatExist() throws IOException {
        String compose = Files.readString(Dashboards.FOLDER.resolve("compose.yml"));

        assertThat(compose.lines().filter(line -> line.contains("ports:")))
                .hasSize(2)
                .allMatch(line -> line.matches(" *ports: \\[\"127.0.0.1:[\\d:]+\"]"));
        assertThat(Pattern.compile("- (\\./[^:]*):").matcher(compose).results())
                .isNotEmpty()
                .allSatisfy(mount ->
                        assertThat(Dashboards.FOLDER.resolve(mount.group(1))).exists());
    }

    /** Compiles each dashboard as a TypeScript value of Grafana's own types, which come from npm. */
    @Test
    @Tag("release")
    void theDashboardsFitGrafanasSchemaAndAMisspeltKeyOrValueDoesNot() throws IOException {
        Path folder = Product.scratch("schema");
        Files.writeString(folder.resolve("package.json"), "{}");
        new Command(
                        Programs.need("npm"),
                        "install",
                        "--ignore-scripts",
                        "--no-audit",
                        "--no-fund",
                        "--no-update-notifier",
                        "@grafana/schema@13.2.3",
                        "typescript@5.9.3")
                .in(folder)
                .run()
                .assertExit(0);
        StringBuilder source = new StringBuilder(Files.readString(Path.of("src/test/resources/grafana-schema.ts")));
        for (Path file : Dashboards.files()) {
            source.append("check(").append(Files.readString(file)).append(");\n");
        }
        Command compile = new Command(
                        Programs.need("node"),
                        "node_modules/typescript/bin/tsc",
                        "--noEmit",
                        "--strict",
                        "--skipLibCheck",
                        "--module",
                        "preserve",
                        "--target",
                        "es2022",
                        "dashboards.ts")
                .in(folder);

        assertThat(Dashboards.files()).hasSize(6);
        Files.writeString(folder.resolve("dashboards.ts"), source);
        compile.run().assertExit(0);
        Files.writeString(
                folder.resolve("dashboards.ts"),
                source.toString()
                        .replaceFirst("\"gridPos\"", "\"gridPoz\"")
                        .replaceAll("\"right\"", "\"left\"")
                        .replace("\"multi\", \"sort\"", "\"many\", \"sort\""));
        assertThat(compile.run().console()).contains("gridPoz", "many");
    }
}
