package dev.proofload.plan.yaml;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.proofload.jmeter.element.ElementKind;
import dev.proofload.jmeter.element.ElementType;
import dev.proofload.jmeter.element.ElementTypes;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.plan.jmx.PlanElement;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Field;
import dev.proofload.settings.template.FieldTree;
import dev.proofload.settings.yaml.YamlValue;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The fields of one of our elements, to and from their keys. All that it knows of the element comes from the registry. */
public final class ElementFields {
    private final ElementType type;
    private final PlanVariables variables;
    private final Map<String, Field<?>> byPath = new LinkedHashMap<>();

    ElementFields(ElementType type, PlanVariables variables) {
        this.type = type;
        this.variables = variables;
        type.form().fields().forEach(field -> byPath.put(field.syntax().path(), field));
    }

    public static Optional<ElementType> typeOf(PlanElement element) {
        return ElementTypes.all().stream()
                .filter(type -> type.elementClass().getName().equals(element.type()))
                .findFirst();
    }

    /** The keys that may stand under this path, which is empty or ends in a dot. */
    Set<String> keysUnder(String path) {
        return byPath.keySet().stream()
                .filter(known -> known.startsWith(path))
                .map(known -> path.isEmpty() && known.equals(field(known).key())
                        ? known
                        : StringUtils.substringBefore(known.substring(path.length()), "."))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** The step is the one to blame for fields that do not go together. */
    PlanElement read(StepKey key, Map<String, YamlValue> given, YamlValue step) {
        Map<String, YamlValue> values = new LinkedHashMap<>();
        collect("", given, values);
        Map<String, String> texts = new LinkedHashMap<>();
        values.forEach((path, value) ->
                texts.put(field(path).key(), value.parsed(path, () -> textOf(field(path), value))));
        String subject = key.valueField()
                .map(field -> texts.getOrDefault(field.key(), ""))
                .orElse("");
        String name = key.choice().isPresent()
                ? UsualName.of(key.option(), subject)
                : subject.isEmpty() || key.isBlock() ? type.form().title() : UsualName.of(key.key(), subject);
        step.parsed(key.key(), () -> {
            type.shortForm().store(texts);
            if (variables.isStrict()) {
                type.shortForm().storeStrictly(texts, variables::declares);
            }
            return texts;
        });
        PlanElement element = new PlanElement(type.elementClass().getName(), type.panelClassName(), name);
        for (Field<?> field : type.form().fields()) {
            String text = texts.get(field.key());
            YamlValue value = values.getOrDefault(field.syntax().path(), YamlValue.EMPTY);
            if (text == null) {
                leftOut(field).ifPresent(usual -> element.set(field.key(), usual));
            } else {
                boolean follows = canBeOverridden(field, text) && value.style() != YamlValue.Style.FIXED;
                element.set(field.key(), follows ? ParameterText.of(field.parameter(), text) : text);
            }
        }
        return element;
    }

    /** The values of the fields that cannot be left out, by path. With {@code literally}, no short form rearranges them. */
    Map<String, YamlValue> write(PlanElement element, boolean literally) {
        Map<String, String> texts = new HashMap<>();
        for (Field<?> field : type.form().fields()) {
            String text = element.text(field.key()).orElse(field.impliedText());
            boolean main = type.mainField().equals(Optional.of(field))
                    && element.text(field.key()).isPresent();
            if (main
                    || field.syntax().keyOf() != null
                    || !text.equals(leftOut(field).orElse(field.impliedText()))) {
                texts.put(field.key(), text);
            }
        }
        if (!literally) {
            type.shortForm().write(texts);
        }
        Map<String, YamlValue> written = new LinkedHashMap<>();
        byPath.forEach((path, field) -> Stream.ofNullable(texts.get(field.key()))
                .forEach(text -> written.put(path, valueOf(field, text, literally))));
        return written;
    }

    /** Turns {@code expect.status} into {@code status} under {@code expect}. */
    Map<String, YamlValue> nested(Map<String, YamlValue> byPaths) {
        Map<String, YamlValue> nested = new LinkedHashMap<>();
        byPaths.forEach((path, value) ->
                put(nested, path.equals(field(path).key()) ? List.of(path) : List.of(path.split("\\.")), value));
        return nested;
    }

    private static void put(Map<String, YamlValue> into, List<String> path, YamlValue value) {
        if (path.size() == 1) {
            into.put(path.get(0), value);
        } else {
            Map<String, YamlValue> inner = new LinkedHashMap<>(
                    into.getOrDefault(path.get(0), YamlValue.EMPTY).entries());
            put(inner, path.subList(1, path.size()), value);
            into.put(path.get(0), YamlValue.map(inner));
        }
    }

    private void collect(String under, Map<String, YamlValue> given, Map<String, YamlValue> values) {
        given.forEach((key, value) -> {
            String path = under + key;
            Set<String> inner = keysUnder(path + ".");
            if (byPath.containsKey(path) && (inner.isEmpty() || !value.isMap())) {
                values.put(path, value);
            } else if (inner.isEmpty()) {
                throw value.unknownKey(key, keysUnder(under), under.isEmpty() ? type.name() : StringUtils.chop(under));
            } else if (value.isMap() || value.isEmpty()) {
                collect(path + ".", value.entries(), values);
            } else {
                throw value.error(path + " takes keys with values. Its keys are " + String.join(", ", inner) + ".");
            }
        });
    }

    private Field<?> field(String path) {
        return Objects.requireNonNull(byPath.get(path));
    }

    private static String textOf(Field<?> field, YamlValue value) {
        Field.Structure structure = field.syntax().structure();
        String text = value.isText() || structure == Field.Structure.TEXT
                ? value.text()
                : FieldTree.toText(structure, value.toJson(isTyped(field)));
        // A file is looked for when the run starts, beside the plan or on an engine.
        if (field.editor() != Field.Editor.FILE
                && (StartValues.staysAsWritten(field, text) || !Expressions.occurIn(text))) {
            field.parse(text);
        }
        return text;
    }

    private YamlValue valueOf(Field<?> field, String text, boolean literally) {
        if (canBeOverridden(field, text)) {
            return YamlValue.text(text, YamlValue.Style.FIXED);
        }
        String shown = ParameterText.defaultIn(field.parameter(), text)
                .filter(inner -> canBeOverridden(field, inner))
                .orElse(text);
        return YamlValue.of(
                literally ? TextNode.valueOf(shown) : FieldTree.treeOf(field, shown),
                field.syntax().structure() == Field.Structure.JSON);
    }

    /** A step's own value is fixed. The load's and a connection's are defaults, which {@code -J} overrides. */
    private boolean canBeOverridden(Field<?> field, String text) {
        return !field.parameter().isEmpty()
                && List.of(ElementKind.THREADS, ElementKind.CONFIG, ElementKind.LISTENER)
                        .contains(type.kind())
                && List.of(Field.Structure.TEXT, Field.Structure.COMMAS)
                        .contains(field.syntax().structure())
                && !field.isAsWritten()
                && !Expressions.occurIn(text);
    }

    /** What is stored for a field that the plan does not give. */
    private Optional<String> leftOut(Field<?> field) {
        if (!variables.isStrict()) {
            return Optional.empty();
        }
        if (variables.declares(field.parameter())) {
            return Optional.of(Expressions.variable(field.parameter()));
        }
        return Optional.ofNullable(type.shortForm().strictDefaults().get(field.key()))
                .or(() -> Optional.of(field.initialText()).filter(text -> !text.equals(field.impliedText())));
    }

    private static boolean isTyped(Field<?> field) {
        return field.syntax().structure() == Field.Structure.JSON
                || field.syntax().structure() == Field.Structure.MAP_OF_JSON;
    }
}
