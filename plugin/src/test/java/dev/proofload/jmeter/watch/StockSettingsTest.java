package dev.proofload.jmeter.watch;

import static dev.proofload.testing.Plans.classic;
import static dev.proofload.testing.Plans.element;
import static dev.proofload.testing.Plans.get;
import static dev.proofload.testing.Plans.node;
import static dev.proofload.testing.Plans.openModel;
import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.stockGroup;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proofload.plan.PlanLoader;
import dev.proofload.settings.BadInputException;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Engine.Outcome;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.jmeter.control.GenericController;
import org.apache.jmeter.control.IncludeController;
import org.apache.jmeter.control.ModuleController;
import org.apache.jmeter.control.TestFragmentController;
import org.apache.jmeter.save.SaveService;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.testelement.property.CollectionProperty;
import org.apache.jmeter.threads.SetupThreadGroup;
import org.apache.jorphan.collections.HashTree;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StockSettingsTest {
    @AutoClose
    private final WebServer server = new WebServer();

    private final String ok = server.page("/ok", 200, exchange -> "ok");

    StockSettingsTest() throws IOException {}

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "num_threads=${buyers} loops=1|\"Number of Threads\": found \"${buyers}\"",
                "num_threads=${__jexl3(10*0.3)} loops=1|\"Number of Threads\": found \"3.0\"",
                "num_threads=1 loops=${rounds}|\"Loop Count\": found \"${rounds}\"",
                "num_threads=1 duration=${__P(seconds,)}|\"Duration\": found \"\""
            })
    void aNumberThatJMeterWouldReadAsZeroIsRefusedBeforeAnyLoad(String settings, String message) throws Exception {
        Outcome run = Engine.run(plan(
                classic("Browsers", "num_threads=1 loops=1", get("Home", ok)),
                classic("Buyers", settings, get("Buy", ok))));

        assertThat(run.exitStatus()).isEqualTo(2);
        assertThat(run.findings()).contains("\"Buyers\", field " + message);
        assertThat(server.requests()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"2,0", "some,2"})
    void aNumberThatTheSetUpGivesIsReadAfterIt(String buyers, int exitStatus) throws Exception {
        Outcome run = Engine.run(plan(
                stockGroup(new SetupThreadGroup(), 1, 1, get("Count", ok + "${__setProperty(buyers," + buyers + ")}")),
                classic("Buyers", "num_threads=${__P(buyers,)} loops=1", get("Buy", ok))));

        assertThat(run.exitStatus()).as(run.console()).isEqualTo(exitStatus);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"rate(5/sec) random_arivals(1 min)", "rate(${perSecond}/sec) even_arrivals(1 s)", "rate(5/sec)"})
    void aScheduleThatCannotBeUsedIsRefused(String schedule) throws Exception {
        Outcome run = Engine.run(plan(openModel(schedule, get("Home", ok))));

        assertThat(run.exitStatus()).isEqualTo(2);
        assertThat(run.findings()).contains("\"Arrivals\", field \"Schedule\"", schedule);
    }

    @ParameterizedTest
    @CsvSource({"Log in,true,0", "Sign in,true,2", "Sign in,false,0"})
    void aModuleWhoseTargetWasRenamedIsRefusedUnlessDisabled(
            String target, boolean enabled, int exitStatus, @TempDir Path folder) throws Exception {
        ModuleController module = moduleOf("Parts", target);
        module.setEnabled(enabled);
        Path file = save(
                folder.resolve("plan.jmx"),
                plan(
                        node(
                                element(new TestFragmentController(), "Parts"),
                                node(element(new GenericController(), "Log in"), get("Form", ok))),
                        classic("Users", "num_threads=1 loops=1", get("Home", ok), module)));

        Outcome run = Engine.run(PlanLoader.load(file));

        assertThat(run.exitStatus()).as(run.console()).isEqualTo(exitStatus);
        assertThat(run.findings().contains("Module Controller \"Module\": there is no"))
                .isEqualTo(exitStatus == 2);
    }

    @Test
    void aModuleThatHoldsItselfIsRefused(@TempDir Path folder) throws Exception {
        Path file = save(
                folder.resolve("plan.jmx"),
                plan(classic(
                        "Users",
                        "num_threads=1",
                        node(element(new GenericController(), "Again"), moduleOf("Users", "Again")))));

        assertThatThrownBy(() -> PlanLoader.load(file)).hasMessageContaining("holds that same controller");
    }

    @Test
    void anIncludeThatGivesNothingIsRefused(@TempDir Path folder) throws Exception {
        IncludeController include = element(new IncludeController(), "Shared steps");
        include.setIncludePath("steps.jmx");
        Path file = save(
                folder.resolve("plan.jmx"), plan(classic("Users", "num_threads=1 loops=1", get("Home", ok), include)));

        assertThat(Engine.run(file).findings()).contains("\"Shared steps\": JMeter could not load steps.jmx");

        save(folder.resolve("steps.jmx"), plan(classic("Users", "num_threads=1", get("Pay", ok))));
        assertThatThrownBy(() -> PlanLoader.load(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("has no Test Fragment");
    }

    private static ModuleController moduleOf(String parent, String target) {
        ModuleController module = element(new ModuleController(), "Module");
        module.setProperty(new CollectionProperty(
                "ModuleController.node_path", List.of("Test Plan", "Test Plan", parent, target)));
        return module;
    }

    private static Path save(Path file, HashTree tree) throws IOException {
        markAll(tree);
        try (OutputStream out = Files.newOutputStream(file)) {
            SaveService.saveTree(tree, out);
        }
        return file;
    }

    /** JMeter loads no element that does not name a panel. */
    private static void markAll(HashTree tree) {
        for (Object node : tree.list()) {
            ((TestElement) node).setProperty(TestElement.GUI_CLASS, "Panel");
            markAll(tree.getTree(node));
        }
    }
}
