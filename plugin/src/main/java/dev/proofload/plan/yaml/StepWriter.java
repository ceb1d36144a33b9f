package dev.proofload.plan.yaml;

import static dev.proofload.plan.yaml.StepReader.NAME;
import static dev.proofload.plan.yaml.StepReader.STEPS;

import com.google.common.collect.Maps;
import dev.proofload.jmeter.element.ElementType;
import dev.proofload.plan.jmx.PlanElement;
import dev.proofload.plan.jmx.XmlNode;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.yaml.YamlValue;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Turns elements into steps. It reads each short form back, and takes the first that gives the same element. */
final class StepWriter {
    private static final YamlValue ANY_STEP = YamlValue.map(
            Map.of(StoredProperties.ELEMENT, YamlValue.text("Any"), StoredProperties.PANEL, YamlValue.EMPTY));

    private final Path file;
    private final PlanVariables variables;

    StepWriter(Path file, PlanVariables variables) {
        this.file = file;
        this.variables = variables;
    }

    YamlValue writeAll(List<PlanElement> elements) {
        return YamlValue.list(
                elements.stream().map(element -> YamlValue.map(write(element))).toList());
    }

    Map<String, YamlValue> write(PlanElement element) {
        Map<String, YamlValue> step = shortForms(element)
                .flatMap(form -> named(element, form).stream())
                .findFirst()
                .orElseGet(() -> stored(element));
        String head = step.keySet().stream()
                .filter(key -> !key.equals(NAME))
                .findFirst()
                .orElseThrow();
        if (element.children().isEmpty()) {
            return step;
        }
        if (head.equals(StepReader.MIX) && journeys(element, step)) {
            return step;
        }
        boolean sequence = StepReader.holdsSteps(head)
                || (head.equals(StoredProperties.ELEMENT) && element.type().matches(".*(Controller|ThreadGroup)"));
        List<Map<String, YamlValue>> children =
                element.children().stream().map(this::write).toList();
        Optional<Map<String, YamlValue>> blocks = asBlocks(children)
                .filter(keyed -> !sequence && Collections.disjoint(keyed.keySet(), fieldsOf(element)))
                .map(keyed -> FieldsInStep.spread(keyed, fieldsOf(element)));
        step.putAll(blocks.orElseGet(() -> Map.of(
                sequence ? STEPS : StepReader.WITH,
                YamlValue.list(children.stream().map(YamlValue::map).toList()))));
        return step;
    }

    /** The key under which this step may stand by itself, outside a list. */
    static Optional<String> blockKey(Map<String, YamlValue> step) {
        return step.keySet().stream().findFirst().filter(key -> step.size() == 1 && StepReader.isBlock(key));
    }

    /** Present when all are blocks, and those of one key stand together. */
    static Optional<Map<String, YamlValue>> asBlocks(List<Map<String, YamlValue>> steps) {
        Map<String, List<YamlValue>> byKey = new LinkedHashMap<>();
        String last = "";
        for (Map<String, YamlValue> step : steps) {
            Optional<String> key = blockKey(step);
            if (key.isEmpty() || (byKey.containsKey(key.get()) && !key.get().equals(last))) {
                return Optional.empty();
            }
            last = key.get();
            byKey.computeIfAbsent(last, first -> new ArrayList<>()).addAll(step.values());
        }
        return Optional.of(
                Maps.transformValues(byKey, values -> values.size() == 1 ? values.get(0) : YamlValue.list(values)));
    }

    private Set<String> fieldsOf(PlanElement element) {
        return ElementFields.typeOf(element)
                .map(type -> new ElementFields(type, variables).keysUnder(""))
                .orElse(Set.of());
    }

    private Stream<Map<String, YamlValue>> shortForms(PlanElement element) {
        return Stream.concat(
                StockForm.of(element).stream().map(form -> form.write(element)),
                ElementFields.typeOf(element).stream()
                        .flatMap(type -> Stream.of(false, true).map(literally -> ours(type, element, literally))));
    }

    private Map<String, YamlValue> ours(ElementType type, PlanElement element, boolean literally) {
        ElementFields fields = new ElementFields(type, variables);
        Map<String, YamlValue> values = fields.write(element, literally);
        StepKey key = StepKey.all().stream()
                .filter(option -> !literally && option.type().equals(type))
                .filter(option -> option.choice()
                        .map(choice -> values.get(choice.syntax().path()))
                        .filter(chosen -> chosen.text().equals(option.option()))
                        .isPresent())
                .findFirst()
                .orElse(StepKey.of(type));
        key.choice().ifPresent(choice -> values.remove(choice.syntax().path()));
        Optional<String> main = key.valueField()
                .map(field -> field.syntax().path())
                .filter(path -> key.choice().isPresent()
                        || (!key.isBlock()
                                && !values.getOrDefault(path, YamlValue.EMPTY).isMap()));
        Map<String, YamlValue> step = new LinkedHashMap<>();
        if (main.isEmpty()) {
            return new LinkedHashMap<>(
                    Map.of(key.key(), values.isEmpty() ? YamlValue.EMPTY : YamlValue.map(fields.nested(values))));
        }
        step.put(key.key(), Objects.requireNonNullElse(values.remove(main.get()), YamlValue.EMPTY));
        step.putAll(fields.nested(values));
        return step;
    }

    /** The form with the element's name, comment and state, if reading that gives the element. */
    private Optional<Map<String, YamlValue>> named(PlanElement element, Map<String, YamlValue> form) {
        String head = form.keySet().iterator().next();
        if (StepReader.holdsSteps(head)
                ? element.children().isEmpty()
                : StepReader.isBlock(head) && !element.children().isEmpty()) {
            return Optional.empty();
        }
        return readBack(form)
                .map(bare -> {
                    boolean inside = StepReader.isBlock(head);
                    Map<String, YamlValue> step = described(
                            element,
                            bare.name(),
                            inside ? form.getOrDefault(head, YamlValue.EMPTY).entries() : form);
                    return inside
                            ? new LinkedHashMap<>(Map.of(head, step.isEmpty() ? YamlValue.EMPTY : YamlValue.map(step)))
                            : step;
                })
                .filter(step -> readBack(step)
                        .filter(read -> Essence.of(read).equals(Essence.of(element)))
                        .isPresent());
    }

    private Optional<PlanElement> readBack(Map<String, YamlValue> form) {
        Map<String, YamlValue> step = new LinkedHashMap<>(form);
        if (form.keySet().stream().filter(key -> !key.equals(NAME)).limit(1).anyMatch(StepReader::holdsSteps)) {
            step.put(STEPS, ANY_STEP);
        }
        try {
            return Optional.of(
                    new StepReader(file, variables).readAll(YamlValue.map(step)).get(0));
        } catch (BadInputException unfit) {
            return Optional.empty();
        }
    }

    private static Map<String, YamlValue> described(
            PlanElement element, String usualName, Map<String, YamlValue> form) {
        Map<String, YamlValue> step = new LinkedHashMap<>();
        if (!element.name().equals(usualName)) {
            step.put(NAME, YamlValue.text(element.name()));
        }
        step.putAll(form);
        element.text(PlanElement.COMMENT)
                .filter(text -> !text.isEmpty())
                .ifPresent(text -> step.put(StepReader.COMMENT, YamlValue.text(text)));
        if (!element.isEnabled()) {
            step.put(StepReader.ENABLED, YamlValue.text("false"));
        }
        return step;
    }

    private static Map<String, YamlValue> stored(PlanElement element) {
        Map<String, YamlValue> form = new LinkedHashMap<>();
        form.put(StoredProperties.ELEMENT, YamlValue.text(element.type()));
        form.put(StoredProperties.PANEL, YamlValue.text(element.panel()));
        Collection<XmlNode> properties = Maps.filterKeys(
                        element.properties(), name -> !name.equals(PlanElement.COMMENT))
                .values();
        if (!properties.isEmpty()) {
            form.put(StoredProperties.PROPERTIES, StoredProperties.write(properties));
        }
        return described(element, element.type(), form);
    }

    /** Rewrites a mix as {@code journeys}, if each child is a journey and its weight can stand beside it. */
    private boolean journeys(PlanElement mix, Map<String, YamlValue> step) {
        String given = mix.text(StepReader.WEIGHTS).orElse("");
        List<String> weights = given.isEmpty() ? List.of() : List.of(given.split(",", -1));
        List<YamlValue> journeys = new ArrayList<>();
        for (PlanElement child : mix.children()) {
            Map<String, YamlValue> written = write(child);
            YamlValue name = written.remove(StockForm.JOURNEY.key);
            if (name == null
                    || (!weights.isEmpty() && (weights.size() != mix.children().size() || !given.matches("[\\d,]+")))) {
                return false;
            }
            Map<String, YamlValue> journey = new LinkedHashMap<>(Map.of(NAME, name));
            weights.stream()
                    .skip(journeys.size())
                    .limit(1)
                    .forEach(weight -> journey.put(StepReader.WEIGHT, YamlValue.text(weight)));
            journey.putAll(written);
            journeys.add(YamlValue.map(journey));
        }
        step.remove(StepReader.MIX);
        step.put(StepReader.JOURNEYS, YamlValue.list(journeys));
        return true;
    }
}
