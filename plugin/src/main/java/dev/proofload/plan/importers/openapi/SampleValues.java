package dev.proofload.plan.importers.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Secrets;
import dev.proofload.settings.template.JsonTemplate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the value for one parameter or body: the first example that fits its schema, or else one that is made to fit. */
final class SampleValues {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final int DEEPEST = 12;
    private static final int MOST_VALUES = 3000;
    private static final int MOST_TRIED = 8;
    private static final int MOST_ITEMS = 1000;
    private static final int MOST_OPTIONAL = 4;

    private final ApiDescription api;
    private final Set<String> notes;
    private final Set<String> readOnly = new HashSet<>();
    /** The schemas of the values around the one that is being made. */
    private final Deque<Set<String>> around = new ArrayDeque<>();

    private int made;

    private SampleValues(ApiDescription api, Set<String> notes) {
        this.api = api;
        this.notes = notes;
    }

    /**
     * Throws {@link BadInputException} for a broken reference.
     *
     * @param holder a parameter or a media type
     * @param what names it in the notes, which are added to
     */
    static JsonNode of(ApiDescription api, ApiNode holder, String what, Set<String> notes) {
        SampleValues values = new SampleValues(api, notes);
        List<ApiNode> schemas =
                Stream.of(holder.get("schema")).filter(ApiNode::exists).toList();
        SchemaShape shape = new SchemaShape(api, schemas, 0);
        List<JsonNode> examples = examples(api, holder);
        Optional<JsonNode> example = examples.stream()
                .flatMap(given -> values.readings(given, shape))
                .filter(given -> values.problems(schemas, given).isEmpty())
                .findFirst();
        if (example.isEmpty() && !examples.isEmpty()) {
            notes.add("The example of " + what + " breaks its schema, so a value was made from the schema.");
        }
        JsonNode value = example.orElseGet(() -> values.value(schemas, 0));
        values.problems(schemas, value).stream()
                .findFirst()
                .ifPresent(problem ->
                        notes.add("Nothing was found that fits the schema of " + what + ". Correct it: " + problem));
        return value;
    }

    static List<JsonNode> examples(ApiDescription api, ApiNode holder) {
        return Stream.concat(
                        Stream.of(holder.get("example")),
                        holder.get("examples").entries().values().stream()
                                .map(named -> api.resolved(named).get("value")))
                .map(ApiNode::json)
                .filter(value -> !value.isMissingNode() && !value.isNull())
                .toList();
    }

    /** Files often give a number for a text, or JSON inside a text. */
    private Stream<JsonNode> readings(JsonNode given, SchemaShape shape) {
        JsonNode other = given.isValueNode() ? TextNode.valueOf(given.asText()) : given;
        if (given.isTextual()) {
            try {
                other = JsonTemplate.read(given.asText());
            } catch (BadInputException e) {
                other = given;
            }
        }
        return Stream.of(given, other).distinct().map(value -> withoutReadOnly(value, shape));
    }

    private JsonNode withoutReadOnly(JsonNode value, SchemaShape shape) {
        if (value.isArray()) {
            SchemaShape item = shape.item();
            ArrayNode items = NODES.arrayNode();
            value.forEach(each -> items.add(withoutReadOnly(each, item)));
            return items;
        }
        if (!value.isObject()) {
            return value;
        }
        shape.required().stream()
                .filter(name -> shape.property(name).flag("readOnly"))
                .forEach(readOnly::add);
        ObjectNode sent = NODES.objectNode();
        value.properties().forEach(entry -> {
            SchemaShape property = shape.property(entry.getKey());
            if (!property.flag("readOnly")) {
                sent.set(entry.getKey(), withoutReadOnly(entry.getValue(), property));
            }
        });
        return sent;
    }

    private List<String> problems(List<ApiNode> schemas, JsonNode value) {
        try {
            return schemas.stream()
                    .flatMap(schema -> api.schemas().problemsInRequest(schema.fragment(), value, readOnly).stream())
                    .toList();
        } catch (BadInputException e) {
            notes.add("What is sent could not be checked: " + e.getMessage());
            return List.of();
        }
    }

    /** The first that fits, or else the first that was made. */
    private JsonNode value(List<ApiNode> schemas, int variant) {
        JsonNode first = null;
        for (int choice = 0, choices = 1;
                choice < choices && around.size() < DEEPEST && made++ < MOST_VALUES;
                choice++) {
            SchemaShape shape = new SchemaShape(api, schemas, choice);
            choices = Math.min(shape.choices(), MOST_TRIED);
            for (JsonNode named :
                    shape.namedValues().stream().skip(variant).limit(MOST_TRIED).toList()) {
                Optional<JsonNode> fitting = readings(named, shape)
                        .filter(each -> problems(schemas, each).isEmpty())
                        .findFirst();
                if (fitting.isPresent()) {
                    return fitting.get();
                }
            }
            around.push(shape.places());
            List<JsonNode> candidates = madeFor(shape, variant);
            around.pop();
            for (JsonNode candidate : candidates) {
                if (problems(schemas, candidate).isEmpty()) {
                    return candidate;
                }
                first = first == null ? candidate : first;
            }
        }
        return first == null ? NODES.nullNode() : first;
    }

    private List<JsonNode> madeFor(SchemaShape shape, int variant) {
        return switch (shape.type()) {
            case "object" -> objects(shape, variant);
            case "array" -> arrays(shape);
            case "integer", "number" -> ScalarSamples.numbers(shape, variant);
            case "boolean" -> List.of(NODES.booleanNode(variant % 2 == 1));
            case "null" -> List.of(NODES.nullNode());
            default -> ScalarSamples.texts(shape, variant);
        };
    }

    /** With the optional properties that are worth sending, and then without them. */
    private List<JsonNode> objects(SchemaShape shape, int variant) {
        Map<String, List<ApiNode>> properties = shape.properties();
        List<ApiNode> others = shape.all("additionalProperties").stream()
                .filter(schema -> schema.json().isObject())
                .toList();
        ObjectNode least = NODES.objectNode();
        for (String name : shape.required()) {
            if (shape.property(name).flag("readOnly")) {
                readOnly.add(name);
            } else {
                least.set(name, valueOf(name, properties.getOrDefault(name, others), variant));
            }
        }
        boolean requiresNone = least.isEmpty();
        shape.discriminator().forEach((name, value) -> {
            if (problems(properties.getOrDefault(name, List.of()), TextNode.valueOf(value))
                    .isEmpty()) {
                least.put(name, value);
            }
        });
        int fewest = shape.least("minProperties", MOST_ITEMS);
        boolean onlyWraps =
                around.size() == 1 && properties.keySet().stream().allMatch(name -> isNested(shape.property(name)));
        ObjectNode fuller = least.deepCopy();
        properties.forEach((name, schemas) -> {
            SchemaShape property = shape.property(name);
            boolean wanted = fuller.size() < fewest
                    || isWorthSending(
                            name,
                            property,
                            requiresNone && fuller.size() < MOST_OPTIONAL && (onlyWraps || !isNested(property)));
            if (wanted && !fuller.has(name) && !property.flag("readOnly")) {
                Optional.of(valueOf(name, schemas, variant))
                        .filter(value ->
                                !value.isNull() && problems(schemas, value).isEmpty())
                        .ifPresent(value -> fuller.set(name, value));
            }
        });
        for (int index = 1; fuller.size() < fewest; index++) {
            fuller.set("key" + index, value(others, variant));
        }
        return List.of(fuller, least);
    }

    /** An optional id would name a record that is not there, and an optional secret would have to be asked for. */
    private boolean isWorthSending(String name, SchemaShape property, boolean evenMadeUp) {
        if (PlanNames.isId(name) || Secrets.isSecretName(name) || property.flag("deprecated")) {
            return false;
        }
        return !property.examples().isEmpty() || (evenMadeUp && !isAround(property));
    }

    private static boolean isNested(SchemaShape property) {
        return List.of("object", "array").contains(property.type());
    }

    /** Many files give no format for an e-mail address. */
    private JsonNode valueOf(String name, List<ApiNode> schemas, int variant) {
        boolean email = name.matches("(?i).*e-?mail(_?address)?")
                && new SchemaShape(api, schemas, 0).namedValues().isEmpty()
                && problems(schemas, ScalarSamples.EMAIL).isEmpty();
        return email ? ScalarSamples.EMAIL : value(schemas, variant);
    }

    private List<JsonNode> arrays(SchemaShape shape) {
        List<ApiNode> leading = shape.all("prefixItems").stream()
                .findFirst()
                .map(ApiNode::items)
                .orElse(List.of());
        int least = shape.least("minItems", MOST_ITEMS);
        int size = Math.min(
                shape.most("maxItems"), Math.max(Math.max(least, leading.size()), isAround(shape.item()) ? 0 : 1));
        ArrayNode items = NODES.arrayNode();
        for (int index = 0; index < size; index++) {
            List<ApiNode> schemas =
                    new ArrayList<>(index < leading.size() ? List.of(leading.get(index)) : shape.all("items"));
            schemas.addAll(shape.all("contains"));
            items.add(value(schemas, shape.flag("uniqueItems") ? index : 0));
        }
        return List.of(items, NODES.arrayNode());
    }

    private boolean isAround(SchemaShape shape) {
        return around.stream().anyMatch(outer -> !Collections.disjoint(outer, shape.places()));
    }
}
