package dev.proofload.plan.yaml;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.proofload.jmeter.element.StrictPlan;
import dev.proofload.jmeter.element.UndefinedVariables;
import dev.proofload.plan.jmx.PlanElement;
import dev.proofload.plan.jmx.XmlNode;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.yaml.YamlValue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The {@code parameters} of a plan and whether it is strict, which a {@code .jmx} holds as its Test Plan's variables. */
final class PlanVariables {
    static final String PROPERTY = "TestPlan.user_defined_variables";

    private static final String DEFAULT = "default";
    private static final String DESCRIPTION = "description";

    private record Variable(String value, String description) {}

    private final Map<String, Variable> variables = new LinkedHashMap<>();
    private final Set<String> required = new LinkedHashSet<>();
    private final boolean strict;

    PlanVariables(boolean strict) {
        this.strict = strict;
    }

    static PlanVariables of(PlanElement plan) {
        Map<String, Variable> stored = new LinkedHashMap<>();
        for (XmlNode argument : Stream.ofNullable(plan.properties().get(PROPERTY))
                .flatMap(table -> table.child("Arguments.arguments").stream())
                .flatMap(rows -> rows.children().stream())
                .toList()) {
            Function<String, String> part = name ->
                    argument.child("Argument." + name).map(XmlNode::text).orElse("");
            stored.putIfAbsent(part.apply("name"), new Variable(part.apply("value"), part.apply("desc")));
        }
        PlanVariables read = new PlanVariables(stored.remove(UndefinedVariables.STRICT, new Variable("true", "")));
        Stream.ofNullable(stored.remove(StrictPlan.REQUIRED))
                .forEach(names -> read.required.addAll(StrictPlan.namesIn(names.value())));
        read.variables.putAll(stored);
        return read;
    }

    boolean isStrict() {
        return strict;
    }

    boolean declares(String name) {
        return variables.containsKey(name);
    }

    void declare(String name, YamlValue given) {
        if (declares(name)) {
            throw given.keyError('"' + name + "\" is given twice. It holds for the whole plan.");
        }
        Map<String, YamlValue> parts =
                given.isMap() ? given.entries(List.of(DEFAULT, DESCRIPTION), "a parameter") : Map.of(DEFAULT, given);
        YamlValue value = parts.getOrDefault(DEFAULT, YamlValue.EMPTY);
        boolean fixed = value.style() == YamlValue.Style.FIXED;
        if (!fixed && !name.matches("[\\p{L}_][\\p{L}\\w.-]*")) {
            throw given.keyError("a parameter's name is made of letters, digits, dots, dashes and underscores.");
        }
        if (value.isEmpty()) {
            required.add(name);
        }
        String text =
                fixed ? value.text() : value.parsed(name, () -> ParameterText.of(name, withEarlier(value.text())));
        variables.put(
                name,
                new Variable(
                        text, parts.getOrDefault(DESCRIPTION, YamlValue.EMPTY).text()));
    }

    Map<String, YamlValue> written() {
        Map<String, YamlValue> written = new LinkedHashMap<>();
        variables.forEach((name, variable) -> {
            YamlValue value = ParameterText.defaultIn(name, variable.value())
                    .map(text -> text.isEmpty() && required.contains(name)
                            ? YamlValue.EMPTY
                            : YamlValue.of(TextNode.valueOf(text), false))
                    .orElse(YamlValue.text(variable.value(), YamlValue.Style.FIXED));
            written.put(
                    name,
                    variable.description().isEmpty()
                            ? value
                            : YamlValue.map(new TreeMap<>(
                                    Map.of(DEFAULT, value, DESCRIPTION, YamlValue.text(variable.description())))));
        });
        return written;
    }

    XmlNode stored() {
        Map<String, Variable> all = new LinkedHashMap<>(variables);
        if (strict) {
            all.put(UndefinedVariables.STRICT, new Variable("true", ""));
        }
        if (!required.isEmpty()) {
            all.put(StrictPlan.REQUIRED, new Variable(String.join(",", required), ""));
        }
        List<XmlNode> rows = new ArrayList<>();
        all.forEach((name, variable) -> {
            Map<String, String> parts = new LinkedHashMap<>();
            parts.put("name", name);
            parts.put("value", variable.value());
            parts.put("desc", variable.description());
            parts.put("metadata", "=");
            parts.remove("desc", "");
            rows.add(StoredProperties.element(
                    name,
                    "Argument",
                    "",
                    "",
                    parts.entrySet().stream()
                            .map(part -> XmlNode.leaf(XmlNode.STRING, "Argument." + part.getKey(), part.getValue()))
                            .toList()));
        });
        return StoredProperties.element(
                PROPERTY,
                "Arguments",
                "ArgumentsPanel",
                "User Defined Variables",
                List.of(StoredProperties.collection("Arguments.arguments", rows)));
    }

    /** JMeter sets a plan's variables all at once, so one that names an earlier one gets that one's text. */
    private String withEarlier(String text) {
        return Expressions.replace(
                Expressions.VARIABLE,
                text,
                use -> Optional.ofNullable(variables.get(use.group(1)))
                        .map(Variable::value)
                        .orElse(use.group()));
    }
}
