package dev.proofload.plan.yaml;

import static dev.proofload.plan.yaml.StepReader.JOURNEYS;
import static dev.proofload.plan.yaml.StepReader.NAME;
import static dev.proofload.plan.yaml.StepReader.STEPS;
import static dev.proofload.plan.yaml.YamlPlanReader.LOAD;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proofload.jmeter.element.ElementType;
import dev.proofload.jmeter.element.ElementTypes;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Field;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The JSON Schema of a YAML plan, from the registry. It is for completion: any value may be a variable, so values are barely typed. */
public final class PlanSchema {
    public static final String FILE = "proofload.schema.json";

    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final String STEP = "step";
    private static final String PROPERTIES = "properties";

    private final ObjectNode definitions = NODES.objectNode();

    private PlanSchema() {}

    public static String text() {
        return new PlanSchema().plan().toPrettyString().replace("\r", "") + "\n";
    }

    private ObjectNode plan() {
        ElementTypes.all().forEach(type -> definitions.set(type.name(), fields(type)));
        definitions.set(STEPS, oneOrList(STEP));
        ObjectNode journey = withBlocks(closed());
        Stream.of(NAME, StepReader.WEIGHT, StepReader.COMMENT, StepReader.ENABLED)
                .forEach(key -> in(journey).set(key, value("")));
        in(journey).set(STEPS, reference(STEPS));
        definitions.set("journey", journey);
        definitions.set(JOURNEYS, oneOrList("journey"));
        definitions.set(STEP, step());
        ObjectNode load = (ObjectNode) definitions.get(LOAD);
        CommonParameters.ALL.forEach(field -> in(load).putIfAbsent(field.parameter(), value(field.help())));
        definitions.set("group", group(withBlocks(closed())));

        ObjectNode plan = group(withBlocks(closed()));
        plan.put("$schema", "http://json-schema.org/draft-07/schema#").put("title", "A Proofload plan");
        plan.putArray("required").add(YamlPlanReader.FORMAT);
        ObjectNode keys = in(plan);
        keys.remove(List.of(StepReader.COMMENT, StepReader.ENABLED));
        keys.putObject(YamlPlanReader.FORMAT)
                .put("description", "The format of this file.")
                .putArray("enum")
                .add(1);
        keys.set(YamlPlanReader.DESCRIPTION, value("What the plan is for."));
        keys.set(
                YamlPlanReader.STRICT,
                value("With false the plan has the defaults of a .jmx that was saved without them."));
        keys.putObject(YamlPlanReader.PARAMETERS)
                .put("description", "Names with their defaults. One with no value must be given.");
        keys.putObject(YamlPlanReader.LIMITS)
                .put("description", "What must hold, such as p95 < 500ms.")
                .set("items", value(""));
        keys.putObject(PROPERTIES);
        keys.set(YamlPlanReader.GROUPS, oneOrList("group"));
        Stream.of(YamlPlanReader.SET_UP, YamlPlanReader.TEAR_DOWN, YamlPlanReader.ELEMENTS)
                .forEach(key -> keys.set(key, reference(STEPS)));
        return plan.set("definitions", definitions);
    }

    private static ObjectNode group(ObjectNode group) {
        Stream.of(NAME, StepReader.COMMENT, StepReader.ENABLED)
                .forEach(key -> in(group).set(key, value("")));
        Stream.of(LOAD, STEPS, JOURNEYS).forEach(key -> in(group).set(key, reference(key)));
        return group;
    }

    /** One choice for each type of element, and for each key that is none of ours. */
    private ObjectNode step() {
        ObjectNode step = NODES.objectNode();
        ArrayNode choices = step.putArray("anyOf").add(NODES.objectNode().put("type", "string"));
        Map<String, List<String>> byType = StepReader.heads().stream()
                .collect(Collectors.groupingBy(
                        head -> StepKey.named(head)
                                .map(key -> key.type().name())
                                .orElse(head),
                        LinkedHashMap::new,
                        Collectors.toList()));
        StepReader reader = new StepReader(Path.of(""), new PlanVariables(true));
        byType.forEach((name, heads) -> {
            ObjectNode choice = closed().put("type", "object");
            Optional<ElementType> type = ElementTypes.named(name);
            for (String key : new TreeSet<>(reader.keysBeside(name))) {
                boolean field = type.isPresent()
                        && definitions.get(name).get(PROPERTIES).has(key);
                boolean steps =
                        key.equals(StepReader.WITH) || (key.equals(STEPS) && (!field || StepReader.holdsSteps(name)));
                in(choice)
                        .set(
                                key,
                                steps
                                        ? reference(STEPS)
                                        : field
                                                ? reference(name + "/properties/" + key)
                                                : StepReader.isBlock(key)
                                                        ? oneOrList(key)
                                                        : key.equals(JOURNEYS) ? reference(key) : NODES.objectNode());
            }
            ArrayNode required = choice.putArray("anyOf");
            for (String head : heads) {
                required.addObject().putArray("required").add(head);
                type.filter(any -> !StepReader.isBlock(head))
                        .ifPresent(ours -> in(choice).set(head, reference(name)));
            }
            choices.add(choice);
        });
        return step;
    }

    private static ObjectNode fields(ElementType type) {
        ObjectNode fields = closed().put("description", type.form().help());
        Stream.of(NAME, StepReader.COMMENT, StepReader.ENABLED)
                .forEach(key -> in(fields).set(key, value("")));
        for (Field<?> field : type.form().fields()) {
            String path = field.syntax().path();
            List<String> keys = path.equals(field.key()) ? List.of(path) : List.of(path.split("\\."));
            ObjectNode holder = fields;
            for (String key : keys.subList(0, keys.size() - 1)) {
                in(holder).putIfAbsent(key, closed());
                holder = (ObjectNode) in(holder).get(key);
            }
            ObjectNode value = field.syntax().structure() == Field.Structure.TEXT
                    ? value(field.help())
                    : NODES.objectNode().put("description", field.help());
            field.choices().stream()
                    .filter(choice -> !choice.isEmpty())
                    .forEach(choice -> value.withArray("examples").add(choice));
            in(holder).set(keys.get(keys.size() - 1), value);
        }
        return fields;
    }

    private static ObjectNode withBlocks(ObjectNode holder) {
        StepKey.all().stream()
                .filter(StepKey::isBlock)
                .forEach(block -> in(holder).set(block.key(), oneOrList(block.key())));
        return holder;
    }

    private static ObjectNode oneOrList(String definition) {
        ObjectNode either = NODES.objectNode();
        either.putObject("if").put("type", "array");
        either.putObject("then").set("items", reference(definition));
        return either.set("else", reference(definition));
    }

    private static ObjectNode value(String help) {
        ObjectNode value =
                help.isEmpty() ? NODES.objectNode() : NODES.objectNode().put("description", help);
        value.putArray("type").add("string").add("number").add("boolean").add("null");
        return value;
    }

    private static ObjectNode closed() {
        return NODES.objectNode().put("additionalProperties", false);
    }

    private static ObjectNode in(ObjectNode holder) {
        return holder.withObject("/" + PROPERTIES);
    }

    private static ObjectNode reference(String definition) {
        return NODES.objectNode().put("$ref", "#/definitions/" + definition);
    }
}
