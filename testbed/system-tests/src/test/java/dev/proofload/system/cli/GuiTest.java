package dev.proofload.system.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.proofload.cli.process.Home;
import dev.proofload.system.harness.Demos;
import dev.proofload.system.harness.Display;
import dev.proofload.system.harness.Forked;
import dev.proofload.system.harness.Product;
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
    void guiOpensAShippedPlanAndRunsItWithTheGivenParameters() throws IOException {
        Path folder = Product.scratch("gui");
        try (Display display = new Display();
                Forked gui = Product.proofload("gui", "login", "-JthreadCount=1", "-Jloops=1", "-JthinkScale=0")
                        .parameters(Demos.parameters(Demos.shared("bookstore"), "login"))
                        .env("DISPLAY", display.name())
                        .env("JVM_ARGS", "-XX:TieredStopAtLevel=1 -Djava.util.prefs.userRoot=prefs")
                        .in(folder)
                        .start()) {
            String window = await().atMost(Duration.ofMinutes(3))
                    .pollInterval(Duration.ofMillis(500))
                    .failFast(
                            () -> assertThat(gui.processes()).as(gui.console()).anyMatch(ProcessHandle::isAlive))
                    .until(() -> display.xdotool("search", "--name", "login.jmx"), found -> found.exitStatus() == 0)
                    .console()
                    .strip();

            // Without a window manager keys may not arrive, so this clicks Start, again if JMeter was not ready for it.
            await().atMost(Duration.ofMinutes(3))
                    .pollDelay(Duration.ofSeconds(3))
                    .pollInterval(Duration.ofSeconds(10))
                    .until(() -> {
                        boolean started = Files.readString(folder.resolve("proofload-results/gui.log"))
                                .contains("Running the test");
                        if (!started) {
                            display.xdotool("mousemove", "--window", window, "311", "37", "click", "1");
                        }
                        return started;
                    });
            gui.awaitConsole("Report: ");

            assertThat(folder.resolve("proofload-results/latest/summary.json"))
                    .content()
                    .containsPattern("\"verdict\" ?: \"pass\"");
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
