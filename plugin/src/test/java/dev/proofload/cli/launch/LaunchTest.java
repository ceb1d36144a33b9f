package dev.proofload.cli.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.testing.Engine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LaunchTest {
    @TempDir
    Path folder;

    @Test
    void planWithoutAVerdictGetsOneAndItsParametersFromTheEnvironment() throws Exception {
        Engine.Outcome run = run("", Map.of("PROOFLOAD_ROUNDS", "3", "PROOFLOAD_LABEL_TEXT", "Büy"), Map.of());

        assertThat(run.verdict()).isEqualTo("pass");
        assertThat(run.label("Büy").path("count").asInt()).isEqualTo(12);
    }

    @Test
    void propertyThatIsSetWinsOverTheEnvironment() throws Exception {
        Engine.Outcome run = run("", Map.of("PROOFLOAD_ROUNDS", "many"), Map.of("rounds", "2"));

        assertThat(run.total().path("count").asInt()).isEqualTo(8);
    }

    @Test
    void jmeterThatACommandStartedLeavesTheEnvironmentAlone() throws Exception {
        Engine.Outcome run = run("", Map.of("PROOFLOAD_ROUNDS", "3"), Map.of("proofload.environment", "false"));

        assertThat(run.total().path("count").asInt()).isEqualTo(4);
    }

    @Test
    void unusableVariableIsRefusedByName() throws Exception {
        Engine.Outcome run = run("", Map.of("PROOFLOAD_ROUNDS", "many"), Map.of());

        assertThat(run.exitStatus()).isEqualTo(2);
        assertThat(run.findings()).contains("PROOFLOAD_ROUNDS", "many");
    }

    @Test
    void variableOfAnotherPlanStopsNothing() throws Exception {
        assertThat(run("", Map.of("PROOFLOAD_ROUND", "3"), Map.of()).verdict()).isEqualTo("pass");
    }

    @Test
    void planWithAVerdictIsCountedOnce() throws Exception {
        Path plan = LaunchedPlan.write(folder.resolve("plan.jmx"), "");
        Files.writeString(
                plan,
                StringUtils.replaceOnce(
                        Files.readString(plan),
                        "<ThreadGroup ",
                        "<dev.proofload.jmeter.VerdictListener guiclass='dev.proofload.jmeter.VerdictListenerGui' testname='Verdict'/><hashTree/><ThreadGroup "));

        assertThat(LaunchedPlan.run(plan, Map.of(), Map.of())
                        .total()
                        .path("count")
                        .asInt())
                .isEqualTo(4);
    }

    @Test
    void verdictCanBeTurnedOff() throws Exception {
        Engine.Outcome run = run("", Map.of(), Map.of("proofload.addVerdict", "false"));

        assertThat(run.folder().holdsRun()).isFalse();
    }

    @Test
    void missingIncludedPlanIsRefused() throws Exception {
        Engine.Outcome run = run("""
                <IncludeController guiclass='IncludeControllerGui' testclass='IncludeController' testname='Checkout'>
                <stringProp name='IncludeController.includepath'>absent.jmx</stringProp></IncludeController><hashTree/>
                """, Map.of(), Map.of());

        assertThat(run.exitStatus()).isEqualTo(2);
        assertThat(run.findings()).contains("Checkout", "absent.jmx");
    }

    @Test
    void elementThatRefusesItsSettingsLeavesASummaryInAPlanWithoutAVerdict() throws Exception {
        Engine.Outcome run = run("""
                </hashTree><dev.proofload.load.jmeter.ProofloadThreadGroup testname='More'
                guiclass='dev.proofload.load.jmeter.ProofloadThreadGroupGui'>
                <stringProp name='threadCount'>lots</stringProp></dev.proofload.load.jmeter.ProofloadThreadGroup><hashTree>
                """, Map.of(), Map.of());

        assertThat(run.exitStatus()).isEqualTo(2);
        assertThat(run.findings()).contains("lots");
    }

    @Test
    void smokeRunCutsDownJMetersOwnGroupsButKeepsAGivenParameter() throws Exception {
        Engine.Outcome run =
                run("", Map.of(), Map.of("proofload.smoke", "true", "threadCount", "3", "loops", "2", "rounds", "5"));

        assertThat(run.total().path("count").asInt()).isEqualTo(3 * 5);
    }

    private Engine.Outcome run(String elements, Map<String, String> environment, Map<String, String> properties)
            throws Exception {
        return LaunchedPlan.run(LaunchedPlan.write(folder.resolve("plan.jmx"), elements), environment, properties);
    }
}
