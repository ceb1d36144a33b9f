package dev.proofload.plan.importers.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proofload.net.Urls;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.yaml.YamlValue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The step for one operation. Later steps add what it must keep for them. */
final class ApiStep {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    final ApiOperation operation;
    final Set<String> notes = new LinkedHashSet<>();
    /** The keys of the request, with their text as the plan has it. */
    final ObjectNode request = NODES.objectNode();

    final ObjectNode keep = NODES.objectNode();
    final List<String> statuses = new ArrayList<>();
    /** The reply must meet one of them. */
    final List<ApiNode> schemas = new ArrayList<>();
    /** Groovy that runs before the request. */
    final Set<String> scripts = new LinkedHashSet<>();

    ApiStep(ApiOperation operation) {
        this.operation = operation;
        request.put("name", PlanNames.label(operation.name()));
    }

    void add(String group, String name, String written) {
        ObjectNode values = request.withObjectProperty(group);
        JsonNode earlier = values.get(name);
        if (earlier == null) {
            values.put(name, written);
        } else if (earlier instanceof ArrayNode several) {
            several.add(written);
        } else if (name.equals("Cookie")) {
            values.put(name, earlier.asText() + "; " + written);
        } else {
            values.putArray(name).add(earlier).add(written);
        }
    }

    /** Takes the statuses and schemas of the operation's good replies. */
    void expectReplies() {
        Map<String, ApiNode> replies = operation.successes();
        replies.keySet().stream().filter(status -> !status.equals("default")).forEach(statuses::add);
        replies.values().stream()
                .filter(reply -> reply.get("content").json().size() > 1
                        || !reply.get("content").get("application/json").exists())
                .flatMap(reply -> ApiOperation.jsonType(reply).stream())
                .findFirst()
                .ifPresent(type -> add("headers", "Accept", PlanNames.literal(type)));
        try {
            List<Optional<ApiNode>> found = replies.entrySet().stream()
                    .map(reply ->
                            reply.getKey().equals("204") || operation.method().equals("head")
                                    ? Optional.<ApiNode>empty()
                                    : operation.jsonSchema(reply.getValue()).map(this::usable))
                    .distinct()
                    .toList();
            if (found.stream().allMatch(Optional::isPresent)) {
                found.forEach(schema -> schemas.add(schema.orElseThrow()));
            } else if (found.size() > 1) {
                notes.add("The reply's body is not checked, since only some of its statuses have a schema.");
            }
        } catch (BadInputException e) {
            notes.add("The reply's body is not checked: " + e.getMessage());
        }
    }

    /** A schema that only names another is better known by that name. */
    private ApiNode usable(ApiNode schema) {
        ApiDescription api = operation.api();
        ApiNode named = schema.json().size() == 1 ? api.resolved(schema) : schema;
        ApiNode shown = api.isInFile(named)
                        && schema.json().size() == 1
                        && schema.text(ApiDescription.REF).equals("#" + named.fragment())
                ? named
                : schema;
        api.schemas().requireUsable(shown.fragment());
        return shown;
    }

    /** @param schemaFile the file that holds the schemas, as seen from the plan */
    List<YamlValue> write(String schemaFile) {
        Map<String, YamlValue> step = new LinkedHashMap<>();
        request.properties()
                .forEach(entry -> step.put(
                        entry.getKey(),
                        YamlValue.of(
                                entry.getValue(),
                                entry.getKey().equals("json")
                                        && entry.getValue().isContainerNode())));
        ObjectNode expect = NODES.objectNode().put("status", statuses.isEmpty() ? "2xx" : String.join(",", statuses));
        if (schemas.size() == 1) {
            expect.put(
                    "schema",
                    PlanNames.literal(schemaFile) + "#" + schemas.get(0).fragment());
        } else if (schemas.size() > 1) {
            ArrayNode any = expect.putObject("schema").putArray("anyOf");
            schemas.forEach(schema -> any.addObject()
                    .put(ApiDescription.REF, Urls.encode(schemaFile).replace("%2F", "/") + "#" + schema.fragment()));
        }
        step.put("expect", YamlValue.of(expect, false));
        if (!keep.isEmpty()) {
            step.put("keep", YamlValue.of(keep, false));
        }
        String comment = Stream.concat(
                        Stream.of(StringUtils.abbreviate(operation.node().text("summary"), 110)),
                        notes.stream().map(note -> "Unsure: " + note))
                .map(line -> StringUtils.abbreviate(StringUtils.normalizeSpace(line), 400))
                .filter(line -> !line.isEmpty())
                .collect(Collectors.joining("\n"));
        return Stream.concat(
                        scripts.stream().map(script -> YamlValue.map(Map.of("groovy", YamlValue.text(script)))),
                        Stream.of(YamlValue.map(step).withComment(comment)))
                .toList();
    }
}
