package dev.proofload.plan.yaml;

import com.google.common.collect.Sets;
import dev.proofload.jmeter.element.ElementType;
import dev.proofload.jmeter.element.ElementTypes;
import dev.proofload.plan.jmx.PlanElement;
import dev.proofload.settings.Encoding;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Field;
import dev.proofload.settings.NearMiss;
import dev.proofload.settings.Parsers;
import dev.proofload.settings.yaml.YamlReader;
import dev.proofload.settings.yaml.YamlValue;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Turns steps into elements. A step is a map, in which one key says what it is. */
final class StepReader {
    static final String NAME = "name";
    static final String STEPS = "steps";
    static final String JOURNEYS = "journeys";
    static final String WEIGHT = "weight";
    static final String WITH = "with";
    static final String COMMENT = "comment";
    static final String ENABLED = "enabled";
    static final String INCLUDE = "include";
    static final String MIX = "journey-mix";
    static final String WEIGHTS = "weights";

    private static final int MOST_ELEMENTS = 100_000;

    private final PlanVariables variables;
    private final Deque<Path> files = new ArrayDeque<>();
    private int elements;

    StepReader(Path file, PlanVariables variables) {
        this.variables = variables;
        files.push(file.toAbsolutePath().normalize());
    }

    /** The keys that can say what a step is. */
    static Set<String> heads() {
        Set<String> heads = new LinkedHashSet<>(List.of(StoredProperties.ELEMENT, INCLUDE, JOURNEYS));
        Stream.of(StockForm.values()).forEach(form -> heads.add(form.key));
        StepKey.all().forEach(key -> heads.add(key.key()));
        return heads;
    }

    List<PlanElement> readAll(YamlValue steps) {
        return steps.items().stream().flatMap(step -> read(step).stream()).toList();
    }

    /** The elements of a key such as {@code mqtt}, which takes one's fields or a list of several. */
    List<PlanElement> readBlock(String key, YamlValue value) {
        return (value.isList() ? value.items() : List.of(value))
                .stream().map(item -> element(key, Map.of(key, item), item)).toList();
    }

    private List<PlanElement> read(YamlValue step) {
        if (step.isList() || step.isEmpty()) {
            throw step.error(
                    "found " + (step.isList() ? "a list" : "nothing") + ", expected a step such as get: /notes.");
        }
        Map<String, YamlValue> entries =
                step.isText() ? Map.of(step.text(), YamlValue.EMPTY.placedAs(step)) : step.entries();
        String head = headOf(entries, step);
        YamlValue value = Objects.requireNonNull(entries.get(head));
        YamlValue.map(entries).entries(keysBeside(head), head);
        if (head.equals(INCLUDE)) {
            return included(value);
        }
        return entries.size() == 1 && isBlock(head) ? readBlock(head, value) : List.of(element(head, entries, step));
    }

    /** Some keys are a step in one place and a field in another, so the one wins that leaves the fewest unexplained. */
    private String headOf(Map<String, YamlValue> entries, YamlValue step) {
        Set<String> heads = heads();
        Comparator<String> fit = Comparator.comparing(StepReader::isBlock)
                .thenComparing(head ->
                        Sets.difference(entries.keySet(), keysBeside(head)).size());
        Optional<String> best =
                entries.keySet().stream().filter(heads::contains).min(fit);
        if (best.isPresent() && keysBeside(best.get()).containsAll(entries.keySet())) {
            return best.get();
        }
        for (Map.Entry<String, YamlValue> entry : entries.entrySet()) {
            Optional<String> meant = NearMiss.nearest(entry.getKey(), heads)
                    .filter(head -> !heads.contains(entry.getKey())
                            && entries.keySet().stream()
                                    .allMatch(key -> key.equals(entry.getKey())
                                            || keysBeside(head).contains(key)));
            if (meant.isPresent() && !List.of(NAME, STEPS).contains(entry.getKey())) {
                throw entry.getValue().unknownKey(entry.getKey(), List.of(meant.get()), "a step");
            }
        }
        return best.orElseThrow(
                () -> step.error(
                        "this step does not say what it does. It needs a key such as get, post, click, mqtt-publish, grpc-call, think or transaction, with a space after the colon."));
    }

    Set<String> keysBeside(String head) {
        if (head.equals(INCLUDE)) {
            return Set.of(INCLUDE);
        }
        Set<String> keys = new HashSet<>(List.of(head, NAME, COMMENT, ENABLED));
        Optional<StepKey> ours = StepKey.named(head);
        ours.ifPresent(key -> keys.addAll(new ElementFields(key.type(), variables).keysUnder("")));
        StockForm.named(head).ifPresent(form -> keys.addAll(form.keys()));
        if (head.equals(StoredProperties.ELEMENT)) {
            keys.addAll(List.of(StoredProperties.PANEL, StoredProperties.PROPERTIES, STEPS));
        }
        if (!isBlock(head) && !head.equals(JOURNEYS)) {
            keys.add(holdsSteps(head) ? STEPS : WITH);
            StepKey.all().stream().filter(StepKey::isBlock).forEach(block -> keys.add(block.key()));
            keys.addAll(FieldsInStep.keys());
        }
        return keys;
    }

    private PlanElement element(String head, Map<String, YamlValue> entries, YamlValue step) {
        if (++elements > MOST_ELEMENTS) {
            throw step.error("the plan has more than 100,000 elements.");
        }
        Map<String, YamlValue> rest = new LinkedHashMap<>(entries);
        YamlValue value = Objects.requireNonNull(rest.remove(head));
        PlanElement element = StepKey.named(head)
                .map(key -> ours(key, value, rest, step))
                .or(() -> StockForm.named(head).map(form -> form.read(entries)))
                .orElseGet(() -> head.equals(JOURNEYS) ? mix(value) : stored(value, entries));
        element.setPlace(
                StringUtils.defaultIfEmpty(step.place(), files.element().toString()));
        FieldsInStep.gathered(rest).forEach((key, given) -> {
            switch (key) {
                case NAME -> element.setName(given.text());
                case COMMENT -> element.set(PlanElement.COMMENT, given.text());
                case ENABLED ->
                    element.setEnabled(given.parsed(key, () -> Parsers.flag().apply(given.text())));
                case STEPS, WITH -> element.children().addAll(readAll(given));
                default -> element.children().addAll(isBlock(key) ? readBlock(key, given) : List.of());
            }
        });
        if (holdsSteps(head) && element.children().isEmpty()) {
            throw value.keyError(head + " has no steps. List them under \"steps\", indented as far as " + head + ".");
        }
        return element;
    }

    /** Takes the element's fields out of the rest, and adds to it what stands among them and is no field. */
    private PlanElement ours(StepKey key, YamlValue value, Map<String, YamlValue> rest, YamlValue step) {
        ElementFields fields = new ElementFields(key.type(), variables);
        Map<String, YamlValue> given = new LinkedHashMap<>();
        for (String name : fields.keysUnder("")) {
            if (rest.containsKey(name) && !(key.holdsSteps() && name.equals(STEPS))) {
                given.put(name, rest.remove(name));
            }
        }
        Map<String, YamlValue> more = new LinkedHashMap<>();
        if (value.isMap() && key.choice().isEmpty()) {
            value.entries()
                    .forEach((name, inner) ->
                            (List.of(NAME, COMMENT, ENABLED).contains(name) ? rest : more).put(name, inner));
        } else if (!value.isEmpty()) {
            Field<?> field = key.valueField()
                    .orElseThrow(() -> value.error(key.key() + " takes keys with values. Its keys are "
                            + String.join(", ", fields.keysUnder("")) + "."));
            more.put(field.syntax().path(), value);
        }
        key.choice()
                .ifPresent(choice -> more.put(
                        choice.syntax().path(), YamlValue.text(key.option()).placedAs(value)));
        more.forEach((name, inner) -> {
            YamlValue earlier = given.put(name, inner);
            if (earlier != null) {
                throw earlier.keyError('"' + name + "\" is already given after " + key.key() + ".");
            }
        });
        return fields.read(key, given, step);
    }

    private static PlanElement stored(YamlValue type, Map<String, YamlValue> entries) {
        YamlValue panel = entries.get(StoredProperties.PANEL);
        if (!type.text().matches("[A-Za-z_][\\w.-]*") || panel == null) {
            throw type.error(
                    "an element without a short form needs its class after \"element\" and its panel after \"gui\". Convert a .jmx that has one to see them.");
        }
        PlanElement element = new PlanElement(type.text(), panel.text(), type.text());
        StoredProperties.read(entries.getOrDefault(StoredProperties.PROPERTIES, YamlValue.EMPTY))
                .forEach(element::set);
        return element;
    }

    private PlanElement mix(YamlValue journeys) {
        List<String> weights = new ArrayList<>();
        List<PlanElement> children = new ArrayList<>();
        for (YamlValue journey : journeys.items()) {
            Set<String> keys = new HashSet<>(keysBeside(StockForm.JOURNEY.key));
            keys.remove(StockForm.JOURNEY.key);
            keys.add(WEIGHT);
            Map<String, YamlValue> entries = new LinkedHashMap<>(journey.entries(keys, "a journey"));
            YamlValue weight = entries.remove(WEIGHT);
            if (weight != null && !Expressions.occurIn(weight.text())) {
                weight.parsed(WEIGHT, () -> Parsers.integer(0, 1_000_000).apply(weight.text()));
            }
            Stream.ofNullable(weight).forEach(given -> weights.add(given.text()));
            if (!weights.isEmpty() && weights.size() != children.size() + 1) {
                throw journey.error("give a weight to every journey, or to none.");
            }
            entries.put(
                    StockForm.JOURNEY.key,
                    entries.getOrDefault(
                            NAME,
                            YamlValue.text("Journey " + (children.size() + 1)).placedAs(journey)));
            children.add(element(StockForm.JOURNEY.key, entries, journey));
        }
        if (children.isEmpty()) {
            throw journeys.keyError("there is no journey here.");
        }
        ElementType type = ElementTypes.named(MIX).orElseThrow();
        PlanElement mix = new PlanElement(
                type.elementClass().getName(),
                type.panelClassName(),
                type.form().title());
        if (!weights.isEmpty()) {
            mix.set(WEIGHTS, String.join(",", weights));
        }
        mix.children().addAll(children);
        return mix;
    }

    /** The steps of another file, as if they stood here. */
    private List<PlanElement> included(YamlValue name) {
        Path file = files.element()
                .resolveSibling(name.parsed(
                        INCLUDE,
                        () -> Parsers.required("a file").apply(name.text()).replace('\0', ' ')))
                .normalize();
        if (!YamlReader.isYaml(file) || !Files.isRegularFile(file)) {
            throw name.error("there is no YAML file " + file + ".");
        }
        if (files.contains(file) || files.size() > 20) {
            throw name.error(file + " includes itself, or includes are over 20 deep.");
        }
        YamlValue document = YamlReader.read(file, Encoding.OF_PLANS);
        files.push(file);
        List<PlanElement> steps = readAll(
                document.isList()
                        ? document
                        : document.entries(List.of(YamlPlanReader.FORMAT, STEPS), "an included file")
                                .getOrDefault(STEPS, YamlValue.EMPTY));
        files.pop();
        if (steps.isEmpty()) {
            throw name.error(file + " has no steps.");
        }
        return steps;
    }

    static boolean isBlock(String key) {
        return StepKey.named(key).filter(StepKey::isBlock).isPresent();
    }

    static boolean holdsSteps(String head) {
        return StockForm.named(head).isPresent()
                || StepKey.named(head).filter(StepKey::holdsSteps).isPresent();
    }
}
