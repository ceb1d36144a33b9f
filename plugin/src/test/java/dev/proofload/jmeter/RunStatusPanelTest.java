package dev.proofload.jmeter;

import static dev.proofload.testing.Plans.get;
import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.users;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.proofload.testing.Engine;
import dev.proofload.testing.WebServer;
import java.awt.Component;
import java.awt.Container;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.JButton;
import javax.swing.JLabel;
import javax.swing.SwingUtilities;
import javax.swing.text.JTextComponent;
import org.apache.jmeter.JMeter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RunStatusPanelTest {
    @AutoClose
    private final WebServer server = new WebServer();

    private final RunStatusPanel panel = new RunStatusPanel();

    RunStatusPanelTest() throws IOException {}

    @BeforeEach
    void asInAWindow() {
        Engine.boot();
        System.setProperty(JMeter.JMETER_NON_GUI, "false");
    }

    @AfterEach
    void asInOtherTests() {
        System.setProperty(JMeter.JMETER_NON_GUI, "true");
    }

    @Test
    void eachRunShowsItsOwnFiguresAndThenItsVerdict() throws Exception {
        Engine.Outcome failed = Engine.run(
                plan(users(get("Bad", server.page("/bad", 500, exchange -> "")))), "threadCount=1", "loops=2");
        assertThat(shown())
                .contains("FAIL", "2 samples", "[limit-broken]", "Open report")
                .contains(failed.folder().html().toUri().toString());

        CountDownLatch seen = new CountDownLatch(1);
        String held = server.page("/held", 200, exchange -> seen.await(1, TimeUnit.MINUTES) ? "ok" : "");
        Engine.Outcome passed = Engine.run(
                plan(users(get("Good", server.page("/good", 200, exchange -> "ok")), get("Held", held))),
                engine -> {
                    try {
                        assertThat(await().atMost(Duration.ofMinutes(1))
                                        .until(this::shown, text -> text.contains("Samples|1|Errors|0")))
                                .contains("RUNNING", "Users|1")
                                .doesNotContain("FAIL", "limit-broken", "report.html");
                    } finally {
                        seen.countDown();
                    }
                },
                "proofload.smoke=true",
                "threadCount=1",
                "loops=1",
                "timeout=60000");
        assertThat(shown())
                .contains(
                        "PASS",
                        "errors == 0, measured 0",
                        passed.folder().html().toUri().toString())
                .doesNotContain("RUNNING", "Users|");

        Engine.run(plan(users(get("Held", held))), "threadCount=many");
        assertThat(shown()).contains("COULD NOT RUN", "\"many\"");
    }

    private String shown() throws Exception {
        FutureTask<String> reading = new FutureTask<>(() -> {
            panel.refresh();
            return texts(panel).collect(Collectors.joining("|"));
        });
        SwingUtilities.invokeLater(reading);
        return reading.get();
    }

    private static Stream<String> texts(Component part) {
        if (!part.isVisible()) {
            return Stream.empty();
        }
        if (part instanceof JLabel label) {
            return Stream.of(label.getText());
        }
        if (part instanceof JButton button) {
            return Stream.of(button.getText());
        }
        return part instanceof JTextComponent text
                ? Stream.of(text.getText())
                : Stream.of(((Container) part).getComponents()).flatMap(RunStatusPanelTest::texts);
    }
}
