package dev.proofload.vaadin.jmeter.recording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.jmeter.VerdictListener;
import dev.proofload.testing.Engine;
import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.Step;
import dev.proofload.vaadin.jmeter.VaadinSession;
import dev.proofload.vaadin.recording.steps.Journey;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.apache.jmeter.config.Arguments;
import org.apache.jmeter.control.TransactionController;
import org.apache.jmeter.gui.tree.JMeterTreeModel;
import org.apache.jmeter.gui.tree.JMeterTreeNode;
import org.apache.jmeter.protocol.http.control.CookieManager;
import org.apache.jmeter.threads.AbstractThreadGroup;
import org.junit.jupiter.api.Test;

class OpenPlanTest {
    @Test
    void aSecondRecordingJoinsTheThreadGroupAndRepeatsNoSetUp() {
        Engine.boot();
        Journey.Item step =
                new Journey.ScreenStep("open", 0, new Step(Action.OPEN, "", ""), List.of(), Optional.empty());
        Journey journey = new Journey(
                "one",
                URI.create("https://shop.test/"),
                "de",
                List.of(new Journey.Transaction("Open", List.of(step))),
                List.of());
        RecordedPlan plan = new RecordedPlan(List.of(journey), List.of());
        JMeterTreeModel model = new JMeterTreeModel();

        OpenPlan.add(model, plan.tree("first"));
        OpenPlan.add(model, plan.tree("second"));

        assertThat(List.of(
                        VaadinSession.class,
                        CookieManager.class,
                        Arguments.class,
                        AbstractThreadGroup.class,
                        VerdictListener.class))
                .allSatisfy(type -> assertThat(model.getNodesOfType(type)).hasSize(1));
        assertThat(model.getNodesOfType(TransactionController.class))
                .extracting(transaction -> ((JMeterTreeNode) transaction.getParent()).getName())
                .containsExactly("Users", "Recording");
        assertThat(((Arguments) model.getNodesOfType(Arguments.class).get(0).getTestElement()).getArgumentsAsMap())
                .containsEntry("port", "${__P(port,443)}");
    }
}
