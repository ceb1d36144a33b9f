package dev.proofload.grpc.jmeter;

import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Field;
import dev.proofload.settings.Settings;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javax.swing.tree.TreeNode;
import org.apache.jmeter.config.Arguments;
import org.apache.jmeter.gui.GuiPackage;
import org.apache.jmeter.gui.tree.JMeterTreeNode;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.testelement.TestPlan;
import org.apache.jmeter.util.JMeterUtils;

/**
 * The gRPC Connection nearest to a sampler that is being edited. Parameters and User Defined Variables are filled in as
 * a run would; no other function is called. A copy, which any thread may read.
 */
final class EditedPlan implements Settings {
    private static final int DEEPEST_REFERENCE = 5;

    private final TestElement connection;
    private final Map<String, String> variables;

    EditedPlan(TestElement connection, Map<String, String> variables) {
        this.connection = (TestElement) connection.clone();
        this.variables = variables;
    }

    /** For Swing's thread. */
    static Optional<EditedPlan> aroundSelection() {
        GuiPackage gui = GuiPackage.getInstance();
        if (gui == null) {
            return Optional.empty();
        }
        Map<String, String> variables = new HashMap<>();
        gui.getTreeModel()
                .getNodesOfType(TestPlan.class)
                .forEach(node -> variables.putAll(((TestPlan) node.getTestElement()).getUserDefinedVariables()));
        gui.getTreeModel().getNodesOfType(Arguments.class).stream()
                .filter(JMeterTreeNode::isEnabled)
                .forEach(node -> variables.putAll(((Arguments) node.getTestElement()).getArgumentsAsMap()));
        for (TreeNode level = gui.getCurrentNode(); level != null; level = level.getParent()) {
            for (int index = 0; index < level.getChildCount(); index++) {
                if (level.getChildAt(index) instanceof JMeterTreeNode node
                        && node.isEnabled()
                        && node.getTestElement() instanceof GrpcConnection found) {
                    return Optional.of(new EditedPlan(found, variables));
                }
            }
        }
        return Optional.empty();
    }

    @Override
    public <T> T get(Field<T> field) {
        return FieldValues.at(connection, field, () -> field.parse(fillIn(FieldValues.text(connection, field))));
    }

    String fillIn(String text) {
        String filled = text;
        for (int depth = 0; depth < DEEPEST_REFERENCE; depth++) {
            filled = Expressions.replace(
                    Expressions.EVALUATION,
                    filled,
                    call -> variables.getOrDefault(Expressions.evaluatedVariable(call), call.group()));
            filled = Expressions.replace(
                    Expressions.VARIABLE, filled, read -> variables.getOrDefault(read.group(1), read.group()));
            filled = Expressions.replace(
                    Expressions.PARAMETER,
                    filled,
                    read -> JMeterUtils.getPropDefault(
                            Expressions.parameterName(read), Expressions.parameterDefault(read)));
        }
        return filled;
    }
}
