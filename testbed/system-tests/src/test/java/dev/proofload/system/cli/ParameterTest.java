package dev.proofload.system.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proofload.cli.demo.DemoPool;
import dev.proofload.cli.run.GivenParameters;
import dev.proofload.cli.run.PreparedPlan;
import dev.proofload.cli.run.RunRequest;
import dev.proofload.fork.JMeterLauncher;
import dev.proofload.settings.BadInputException;
import dev.proofload.system.harness.Product;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What JMeter would be started with. Nothing is forked. */
class ParameterTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "threadCound, threadCount",
        "threadcount, threadCount",
        "round, rounds",
        "pasword, password",
        "limit, limits"
    })
    void nearMissIsRefusedWithTheRightName(String typed, String meant) {
        assertThatThrownBy(() -> properties(StockPlan.with(), Map.of(typed, "1")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(typed, "Did you mean \"" + meant + "\"?");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "props.get('rounds2')",
                "props[\"rounds2\"]",
                "props.rounds2",
                "JMeterUtils.getPropDefault(\"rounds2\", 1)",
                "props.get('rounds' + n)",
                "${__property(rounds2)}",
                "${__P(rounds${n})}"
            })
    void lookAlikeThatAScriptReadsIsAccepted(String script) throws IOException {
        assertThat(properties(StockPlan.with(StockPlan.groovy(script)), Map.of("rounds2", "1")))
                .containsKey("rounds2");
    }

    @Test
    void lookAlikeThatAScriptFileOfAnIncludedPlanReadsIsAccepted() throws IOException {
        Path plan = StockPlan.with(StockPlan.include("part.jmx"));
        Files.writeString(
                plan.resolveSibling("part.jmx"),
                StockPlan.fragment(StockPlan.element("JSR223Sampler", "filename", "${base}/step.groovy")));
        Files.writeString(plan.resolveSibling("step.groovy"), "props.get('rounds2')");

        assertThat(properties(plan, Map.of("rounds2", "1"))).containsKey("rounds2");
    }

    @Test
    void lookAlikeThatJMeterReadsIsAccepted() throws IOException {
        assertThat(properties(StockPlan.with(StockPlan.groovy("${__P(node)}")), Map.of("mode", "Standard")))
                .containsKey("mode");
    }

    @ParameterizedTest
    @CsvSource({"threadCount, many", "rounds, 1.5", "warmUp, soon", "limits, p95 is low", "words, absent.csv"})
    void unusableValueIsRefusedByName(String name, String value) {
        assertThatThrownBy(() -> properties(StockPlan.with(), Map.of(name, value)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("Parameter " + name, value);
    }

    @Test
    void commandLineBeatsFileBeatsEnvironment() throws IOException {
        Path file = Files.writeString(folder.resolve("run.properties"), "rounds=2\nurl=file\n");
        Map<String, String> environment =
                Map.of("PROOFLOAD_THREAD_COUNT", "7", "PROOFLOAD_ROUNDS", "1", "PROOFLOAD_URL", "env");

        assertThat(properties(StockPlan.with(), GivenParameters.of(Map.of("url", "typed"), List.of(file), environment)))
                .isEqualTo(Map.of("threadCount", "7", "rounds", "2", "url", "typed"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE"})
    void propertiesFileAsWindowsSavesItReadsLikeACleanOne(String charset) throws IOException {
        Path file = Files.writeString(
                folder.resolve("run.properties"),
                "\uFEFFrounds = 2 \r\n\r\npassword=grüß\r\n",
                Charset.forName(charset));

        assertThat(properties(StockPlan.with(), GivenParameters.of(Map.of(), List.of(file), Map.of())))
                .isEqualTo(Map.of("rounds", "2", "password", "grüß"));
    }

    @Test
    void misspeltEnvironmentVariableIsNamed() {
        GivenParameters given = GivenParameters.of(Map.of(), List.of(), Map.of("PROOFLOAD_THREAD_COUND", "7"));

        assertThatThrownBy(() -> properties(StockPlan.with(), given))
                .hasMessageContainingAll("PROOFLOAD_THREAD_COUND", "threadCount");
    }

    @Test
    void recordedControlCharactersDoNotHideParameters() throws IOException {
        Path plan = StockPlan.with(StockPlan.groovy("NUL ${__P(rounds2)}").replace("NUL", "&#x0;"));

        assertThat(properties(plan, Map.of("rounds2", "1"))).containsKey("rounds2");
    }

    @Test
    void shippedPlanGivenAnAddressStartsNoDemo() {
        assertThat(properties(Product.plan("login"), Map.of("port", "1"))).isEqualTo(Map.of("port", "1"));
    }

    @Test
    void demoSettingBesideAnAddressIsRefused() {
        assertThatThrownBy(() -> properties(Product.plan("login"), Map.of("port", "1", "fault", "save-lost")))
                .hasMessageContaining("setting of the demo");
    }

    @Test
    void askingForTheDemoRefusesAnAddressFromAnywhereAndAPlanThatHasNone() {
        Map<String, String> onlyDemo = Map.of(PreparedPlan.ONLY_DEMO, "true");
        GivenParameters withHost = GivenParameters.of(onlyDemo, List.of(), Map.of("PROOFLOAD_HOST", "127.0.0.1"));

        assertThatThrownBy(() -> properties(Product.plan("login"), withHost))
                .hasMessageContainingAll("--demo", "PROOFLOAD_HOST");
        assertThatThrownBy(() -> properties(StockPlan.with(), onlyDemo))
                .hasMessageContainingAll("--demo", "only a shipped plan");
    }

    @Test
    void unknownFaultIsRefusedWithTheKnownOnes() {
        assertThatThrownBy(() -> properties(Product.plan("login"), Map.of("fault", "gremlins")))
                .hasMessageContainingAll("gremlins", "save-lost");
    }

    private Map<String, String> properties(Path plan, Map<String, String> commandLine) {
        return properties(plan, GivenParameters.of(commandLine, List.of(), Map.of()));
    }

    private Map<String, String> properties(Path plan, GivenParameters given) {
        RunRequest request = new RunRequest(plan.toString(), given, List.of(), false);
        try (DemoPool demos = new DemoPool(Product.HOME, System.out)) {
            return new PreparedPlan(request, JMeterLauncher.of(Product.HOME, null, List.of(), ""))
                    .start(demos, folder, System.out);
        }
    }
}
