package dev.proofload.plan.importers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.proofload.har.Encoded;
import dev.proofload.har.NameValue;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.yaml.YamlValue;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The steps that one input gives. */
public final class ImportedJourney {
    private static final int MOST_STEPS = 5000;

    private final ImportedPlan plan;
    private final String name;
    private final ValueWriter values;
    private final List<ImportedStep> steps = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();

    ImportedJourney(ImportedPlan plan, String name, EarlierReplies replies) {
        this.plan = plan;
        this.name = name;
        values = new ValueWriter(plan, replies);
    }

    public static void requireFew(int requests) {
        if (requests > MOST_STEPS) {
            throw new BadInputException("there are more than 5,000 requests. Put one journey in each file.");
        }
    }

    public String name() {
        return name;
    }

    /** Writes the request into the step, and adds that. */
    public void add(ImportedStep step, ImportedRequest given) {
        requireFew(steps.size() + 1);
        ImportedRequest request =
                new ImportedRequest(given.method(), given.url(), sendable(given.headers(), step), given.body());
        String server = plan.parameters().server(ImportedRequest.originOf(request.url()));
        values.findAccount(request.values());
        step.keys()
                .setAll(new RequestKeys(request, value -> values.write(value, step))
                        .write(server.equals(ImportedParameters.URL) ? "" : Expressions.variable(server)));
        if (!NameValue.first(request.headers(), "Accept-Encoding").matches("|identity")) {
            plan.http().put("compression", "all");
        }
        String address =
                step.keys().path(request.method().toLowerCase(Locale.ROOT)).asText();
        String operation = step.keys().path("json").path("operationName").asText("");
        step.setName(request.method() + " "
                + Encoded.decode(StringUtils.substringBefore(address, "?").replace("+", "%2B")) + " " + operation);
        steps.add(step);
    }

    private static List<NameValue> sendable(List<NameValue> headers, ImportedStep step) {
        List<NameValue> sendable = new ArrayList<>();
        for (NameValue header : headers) {
            if (header.name().matches(":?[\\w!#%&'*+.^`|~-]+")
                    && header.value().matches("[\\t\\x20-\\x7e\\xa0-\\xff]*")) {
                sendable.add(header);
            } else {
                step.note(
                        "The header " + header.name() + " is left out, since HTTP cannot carry one of its characters.");
            }
        }
        return sendable;
    }

    /** A body, whose uploaded files will be saved beside the plan. */
    public ImportedBody body(String type, String text, ImportedStep step) {
        return ImportedBody.of(type, text, (file, content) -> {
            boolean whole = !content.isEmpty() && !StringUtils.containsAny(content, '\uFFFD', '\0');
            String path = plan.upload(file, whole ? content : "Put the file to upload here.\n");
            if (!whole) {
                step.note("The content of an uploaded file was not recorded. Put the file at " + path
                        + ", beside the plan.");
            }
            return path;
        });
    }

    /** Something about the whole input, such as what was left out. */
    public void note(String sentence) {
        notes.add(sentence);
    }

    /** The name with which it logs in, or empty text. */
    public String user() {
        return values.user();
    }

    public List<ImportedStep> steps() {
        return steps;
    }

    /** All notes, those of a step led by its place. */
    public List<String> remarks() {
        return Stream.concat(
                        notes.stream(),
                        steps.stream()
                                .flatMap(step -> step.notes().stream()
                                        .map(note -> StringUtils.capitalize(step.place()) + ", " + step.name() + ": "
                                                + note)))
                .map(plan.parameters()::shown)
                .toList();
    }

    /** @param shared the headers that the plan gives for all steps */
    YamlValue toYaml(Set<String> shared) {
        List<YamlValue> items = new ArrayList<>();
        values.scripts().forEach(script -> items.add(YamlValue.map(Map.of("groovy", YamlValue.text(script)))));
        for (ImportedStep step : steps) {
            if (step.pauseBefore() > 0) {
                String seconds = BigDecimal.valueOf(step.pauseBefore(), 3)
                        .stripTrailingZeros()
                        .toPlainString();
                items.add(YamlValue.map(Map.of("think", YamlValue.text(seconds + "s"))));
            }
            ObjectNode keys = JsonNodeFactory.instance.objectNode().put("name", step.name());
            keys.setAll(step.keys().deepCopy());
            if (keys.get(RequestKeys.HEADERS) instanceof ObjectNode headers
                    && headers.remove(shared).isEmpty()) {
                keys.remove(RequestKeys.HEADERS);
            }
            items.add(YamlValue.of(withoutSecrets(keys), true).withComment(comment(step.notes())));
        }
        return YamlValue.list(items).withComment(comment(notes));
    }

    private String comment(Set<String> sentences) {
        return plan.parameters().shown(String.join("\n", sentences));
    }

    /** A secret may also have been sent under a name that does not tell, before one that does. */
    private JsonNode withoutSecrets(JsonNode node) {
        if (node.isObject()) {
            ObjectNode object = JsonNodeFactory.instance.objectNode();
            node.properties().forEach(member -> object.set(member.getKey(), withoutSecrets(member.getValue())));
            return object;
        }
        if (node.isArray()) {
            ArrayNode array = JsonNodeFactory.instance.arrayNode();
            node.forEach(item -> array.add(withoutSecrets(item)));
            return array;
        }
        return node.isTextual() ? TextNode.valueOf(plan.parameters().hideIn(node.asText())) : node;
    }
}
