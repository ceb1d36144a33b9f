package dev.proofload.vaadin.jmeter.recording;

import dev.proofload.jmeter.VerdictListener;
import dev.proofload.settings.BadInputException;
import dev.proofload.vaadin.jmeter.VaadinSession;
import java.util.Optional;
import org.apache.jmeter.control.GenericController;
import org.apache.jmeter.control.gui.LogicControllerGui;
import org.apache.jmeter.exceptions.IllegalUserActionException;
import org.apache.jmeter.gui.tree.JMeterTreeModel;
import org.apache.jmeter.gui.tree.JMeterTreeNode;
import org.apache.jmeter.protocol.http.control.CookieManager;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.threads.AbstractThreadGroup;
import org.apache.jorphan.collections.HashTree;

/** Adds a recorded plan to the one that is open in the GUI. What the open plan already has stays as it is. */
final class OpenPlan {
    private OpenPlan() {}

    static void add(JMeterTreeModel model, HashTree recorded) {
        JMeterTreeNode plan = (JMeterTreeNode) ((JMeterTreeNode) model.getRoot()).getChildAt(0);
        HashTree top = recorded.getTree(recorded.getArray()[0]);
        boolean isSetUp = !model.getNodesOfType(VaadinSession.class).isEmpty();
        try {
            for (Object each : top.list()) {
                TestElement element = (TestElement) each;
                Optional<JMeterTreeNode> group = model.getNodesOfType(AbstractThreadGroup.class).stream()
                        .filter(JMeterTreeNode::isEnabled)
                        .findFirst();
                if (element instanceof AbstractThreadGroup && group.isPresent()) {
                    TestElement journey = Elements.of(new GenericController(), LogicControllerGui.class, "Recording");
                    model.addSubTree(top.getTree(element), model.addComponent(journey, group.get()));
                } else if (element instanceof AbstractThreadGroup || (!isSetUp && !hasOwn(model, element))) {
                    model.addSubTree(top.getTree(element), model.addComponent(element, plan));
                }
            }
        } catch (IllegalUserActionException e) {
            throw new BadInputException("JMeter refuses the recorded steps here: " + e.getMessage(), e);
        }
    }

    /** Of these a plan has one; variables and headers add up. */
    private static boolean hasOwn(JMeterTreeModel model, TestElement element) {
        return (element instanceof CookieManager || element instanceof VerdictListener)
                && !model.getNodesOfType(element.getClass()).isEmpty();
    }
}
