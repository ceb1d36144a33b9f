package dev.proofload.system.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.process.Home;
import dev.proofload.process.Ports;
import dev.proofload.system.harness.Demos;
import dev.proofload.system.harness.Gui;
import dev.proofload.system.harness.Jdks;
import dev.proofload.system.harness.MixedPlan;
import dev.proofload.system.harness.Product;
import dev.proofload.system.vaadin.Bookstore;
import dev.proofload.testing.Engine;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.jmeter.gui.JMeterGUIComponent;
import org.apache.jmeter.save.SaveService;
import org.apache.jmeter.testbeans.gui.TestBeanGUI;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jorphan.collections.HashTree;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class GuiTest {
    static List<Path> shippedPlans() {
        return Home.filesIn(Product.HOME.plans(), ".jmx");
    }

    @ParameterizedTest
    @MethodSource("shippedPlans")
    void shippedPlanComesThroughItsPanelsUnchanged(Path plan) throws Exception {
        Engine.boot();
        HashTree tree = SaveService.loadTree(plan.toFile());
        String before = saved(tree);

        passThroughPanels(tree);

        assertThat(saved(tree)).isEqualTo(before);
    }

    @Test
    void guiOpensACopiedPlanWithoutAVerdictAndJudgesItsRunWithTheGivenParameters() throws IOException {
        String shipped = Files.readString(Product.plan("login"));
        String copy = shipped.replaceFirst("<dev.proofload.jmeter.VerdictListener ", "$0enabled='false' ");
        assertThat(copy).isNotEqualTo(shipped);
        Path plan = Files.writeString(Product.scratch("copy").resolve("mine.jmx"), copy);
        try (Gui gui =
                new Gui(Product.proofload("gui", plan.toString(), "-JthreadCount=1", "-Jloops=1", "-JthinkScale=0")
                        .parameters(Demos.parameters(Bookstore.changed(), "login")))) {
            assertThat(gui.run().path("verdict").asText()).isEqualTo("pass");
        }
    }

    @Tag("release")
    @Test
    void threeRunsInOneSessionShareNothingAndLeaveNothingBehind() throws IOException {
        int metrics = Ports.free();
        try (Gui gui = new Gui(MixedPlan.under(Product.proofload("gui")).with("-Jprometheus.port=" + metrics))) {
            List<JsonNode> runs = List.of(gui.run(), gui.run(), gui.run());

            assertThat(runs).extracting(run -> run.at("/run/id")).doesNotHaveDuplicates();
            assertThat(runs).allSatisfy(MixedPlan::assertPassed).allSatisfy(run -> {
                assertThat(run.at("/total/count")).isEqualTo(runs.get(0).at("/total/count"));
                assertThat(run.at("/mqtt/received").asInt()).isEqualTo(6);
            });
            await().atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThat(
                                    Jdks.jcmd(gui.pid(), "Thread.print").lines())
                            .filteredOn(line -> line.startsWith("\"proofload-"))
                            .allMatch(line -> line.startsWith("\"proofload-watch-parent")));
        }
    }

    /** What JMeter does when an element is selected and then left. */
    private static void passThroughPanels(HashTree tree) throws ReflectiveOperationException {
        for (Object node : tree.list()) {
            TestElement element = (TestElement) node;
            JMeterGUIComponent panel = panelOf(element);
            panel.clearGui();
            panel.configure(element);
            panel.modifyTestElement(element);
            passThroughPanels(tree.getTree(node));
        }
    }

    private static JMeterGUIComponent panelOf(TestElement element) throws ReflectiveOperationException {
        Class<?> type = Class.forName(element.getPropertyAsString(TestElement.GUI_CLASS));
        return type == TestBeanGUI.class
                ? new TestBeanGUI(element.getClass())
                : (JMeterGUIComponent) type.getConstructor().newInstance();
    }

    private static String saved(HashTree tree) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        SaveService.saveTree(tree, bytes);
        // JMeter itself sometimes writes these defaults out and sometimes not.
        return bytes.toString(StandardCharsets.UTF_8)
                .replace(" enabled=\"true\"", "")
                .replaceAll(" *<boolProp name=\"TestPlan\\.\\w+\">false</boolProp>\\R", "");
    }
}
