package dev.proofload.jmeter.element.gui;

import dev.proofload.settings.EnvironmentNames;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Secrets;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.config.Arguments;
import org.apache.jmeter.gui.GuiPackage;
import org.apache.jmeter.gui.tree.JMeterTreeModel;
import org.apache.jmeter.gui.tree.JMeterTreeNode;
import org.apache.jmeter.testelement.TestPlan;
import org.apache.jmeter.util.JMeterUtils;

/**
 * A field's text as the window's next run would see it, with the plan's variables and the parameters filled in. A property,
 * as from {@code -J} or {@code -q}, wins over the environment, and that over the default. For Swing's thread.
 */
final class ParameterPreview {
    private static final int DEEPEST = 5;

    private final Map<String, String> environment;
    private final Set<String> sources = new LinkedHashSet<>();
    private final Secrets secrets = new Secrets();
    private final String value;
    private boolean hasSecret;

    ParameterPreview(String text) {
        this(text, Expressions.VARIABLE.matcher(text).find() ? planVariables() : Map.of(), System.getenv());
    }

    ParameterPreview(String text, Map<String, String> variables, Map<String, String> environment) {
        this.environment = environment;
        String filled = text;
        for (int depth = 0; depth < DEEPEST; depth++) {
            filled = Expressions.replace(Expressions.VARIABLE, filled, use -> {
                String found = variables.getOrDefault(use.group(1), use.group());
                hasSecret |= variables.containsKey(use.group(1)) && Secrets.isSecretName(use.group(1));
                return found;
            });
        }
        value = Expressions.replace(Expressions.PARAMETER, filled, this::parameter);
    }

    /** It may be a secret. */
    String value() {
        return value;
    }

    /** Whether the value must not be shown in a field of this key. */
    boolean isSecret(String key) {
        return hasSecret || Secrets.isSecret(key, value);
    }

    /** Such as {@code = 50 (given)}. Empty for a text that reads no parameter. */
    String describe(String key) {
        if (sources.isEmpty()) {
            return "";
        }
        String shown = value.isEmpty() ? "blank" : isSecret(key) ? Secrets.MASK : mask(value);
        return "= " + StringUtils.normalizeSpace(shown) + " (" + String.join(", ", sources) + ")";
    }

    String mask(String text) {
        return secrets.mask(text);
    }

    private String parameter(MatchResult read) {
        String name = Expressions.parameterName(read);
        String variable = EnvironmentNames.variableFor(name);
        String inEnvironment =
                JMeterUtils.getPropDefault(EnvironmentNames.IS_READ, true) ? environment.get(variable) : null;
        String found = JMeterUtils.getProperty(name);
        if (StringUtils.isNotEmpty(inEnvironment) && (found == null || found.equals(inEnvironment))) {
            found = inEnvironment;
            sources.add(variable);
        } else if (found != null) {
            sources.add("given");
        } else if (read.group(3) == null) {
            sources.add(name + " is not given");
            return read.group();
        } else {
            found = Expressions.parameterDefault(read);
            sources.add("default");
        }
        hasSecret |= Secrets.isSecret(name, found);
        return found;
    }

    private static Map<String, String> planVariables() {
        Map<String, String> variables = new HashMap<>();
        GuiPackage gui = GuiPackage.getInstance();
        if (gui != null) {
            JMeterTreeModel tree = gui.getTreeModel();
            tree.getNodesOfType(TestPlan.class)
                    .forEach(node -> variables.putAll(((TestPlan) node.getTestElement()).getUserDefinedVariables()));
            tree.getNodesOfType(Arguments.class).stream()
                    .filter(JMeterTreeNode::isEnabled)
                    .forEach(node -> variables.putAll(((Arguments) node.getTestElement()).getArgumentsAsMap()));
        }
        return variables;
    }
}
