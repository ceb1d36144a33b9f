package dev.proofload.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.proofload.process.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanCheckTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            steps: [{get: "http://a.test/${titel}", keep: {title: $.t}}]            | :2:9: "GET http://a.test/{titel}": nothing defines ${titel}. Did you mean "title"?
            steps: [{post: "http://a.test", bodyFile: gone.json}]                   | there is no file gone.json
            steps: [{forEach: idz, as: id, steps: [{get: "http://a.test", keep: {ids: $.t}}]}] | nothing defines ${idz}
            steps: [{repeat: "${pages}", steps: [get: "http://a.test"]}]            | nothing defines ${pages}
            steps: [groovy: "def ("]                                                | does not compile
            steps: [{only-if: "${m} exists", steps: [{get: "http://a.test", timeout: "${m}"}]}]~parameters: {m: long} | "long"
            steps: [click: Save]                                                    | the key "vaadin"
            steps: [{name: Search, get: "http://a.test"}]~limits: ["Serch: p95 < 1s"] | Did you mean "Search"?
            steps: [think: "${pause}"]~parameters: {pause: long}                    | "long"
            """)
    void aMistakeIsFound(String plan, String words) throws IOException {
        assertThat(check(plan.replace('~', '\n')).mistakes())
                .singleElement()
                .asString()
                .contains(words);
    }

    @Test
    void whateverCanDefineAVariableCounts() throws IOException {
        Files.writeString(folder.resolve("rows.csv"), "colour\nred\n");

        PlanCheck check = check("""
                parameters: {token: }
                vaadin:
                elements:
                  - {element: CSVDataSet, gui: TestBeanGUI, properties: {filename: rows.csv}}
                steps:
                  - groovy: vars.put('sum', "${1 + local}")
                  - post: http://a.test/${colour}/${sum}/${username}/${ids_1}/${__threadNum}
                    json: {n: "${number:sum}", t: "${token}"}
                    keep: {ids: "all $[*]"}
                """);

        assertThat(check.mistakes()).isEmpty();
        assertThat(check.parametersToGive()).containsExactly("token");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            steps: [get: "${url}/a"]                                        | list url under "parameters"
            steps: [{transaction: T, steps: [get: "http://a.test/${idd}"]}] | nothing defines ${idd}
            steps: [{groovy: "vars.put('i' + 'd', '1')"}, get: "http://a.test/${id}"] |
            steps: [get: "http://a.test/${id}"]~data: [csv: "${__env(ROWS)}"]         |
            steps: [get: "http://a.test"]~faults: [{at: 1s, run: "kill ${pid}"}]      |
            setUp: [get: "http://a.test/${proofload.mostUsers}"]~steps: [think: 1s]   |
            steps: [{only-if: "${m} exists", steps: [get: "${id}"]}]~parameters: {m: ""} |
            mqtt:~steps: [{mqtt-fleet: {payload: "${device}"}}]                       |
            """)
    void aRunIsRefusedOnlyForAVariableThatNothingCanDefine(String plan, String words) throws IOException {
        Path file = Files.writeString(folder.resolve("plan.yaml"), "proofload: 1\n" + plan.replace('~', '\n'));

        Throwable refusal = catchThrowable(() -> PlanCheck.requireVariables(file, Map.of("url", "x", "pid", "7")));

        if (words == null) {
            assertThat(refusal).isNull();
        } else {
            assertThat(refusal).hasMessageContaining(words);
        }
    }

    @Test
    void noShippedPlanHasAMistake() {
        assertThat(Home.filesIn(Path.of("../testplans/plans"), ".jmx"))
                .hasSizeGreaterThan(12)
                .allSatisfy(plan ->
                        assertThat(new PlanCheck(plan, Map.of()).mistakes()).isEmpty());
    }

    private PlanCheck check(String plan) throws IOException {
        return new PlanCheck(Files.writeString(folder.resolve("plan.yaml"), "proofload: 1\n" + plan), Map.of());
    }
}
