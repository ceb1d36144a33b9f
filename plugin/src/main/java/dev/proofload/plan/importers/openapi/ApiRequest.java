package dev.proofload.plan.importers.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.proofload.net.Urls;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Field;
import dev.proofload.settings.Secrets;
import dev.proofload.settings.template.FieldTree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Writes one step's address, parameters and body. */
final class ApiRequest {
    private static final String FORM = "application/x-www-form-urlencoded";
    private static final String HEADERS = "headers";

    private final ApiStep step;
    private final ApiOperation operation;
    private final ApiDescription api;
    private final ApiJourney journey;
    private final PlanNames names;
    /** The variables in the path, by the plain names of the body's fields that must repeat them. */
    private final Map<String, String> inPath = new HashMap<>();

    ApiRequest(ApiStep step, ApiJourney journey, PlanNames names) {
        this.step = step;
        this.journey = journey;
        this.names = names;
        operation = step.operation;
        api = operation.api();
    }

    /** Throws {@link BadInputException} for a broken reference. */
    void fill(String server) {
        step.request.put(operation.method(), server + path());
        operation.parameters().forEach(this::addParameter);
        ApiNode body = api.resolved(operation.node().get("requestBody"));
        if (!body.get("content").entries().isEmpty() && (operation.changesData() || body.flag("required"))) {
            addBody(body);
        }
    }

    private String path() {
        StringBuilder path = new StringBuilder();
        String[] literals = ApiOperation.PATH_PARAMETER.split(operation.path().replace("\\", "%5C"), -1);
        List<IdSources.PathId> ids = IdSources.idsOf(operation);
        for (int index = 0; index < ids.size(); index++) {
            IdSources.PathId id = ids.get(index);
            String variable = journey.pathValue(step, id);
            inPath.put(PlanNames.plain(id.name()), variable);
            if (id.resource().equals(ApiOperation.resourceOf(operation.path())) && PlanNames.isId(id.name())) {
                inPath.put("id", variable);
            } else {
                inPath.remove("id");
            }
            String style = operation.pathParameter(id.name()).text("style");
            path.append(PlanNames.literal(literals[index]))
                    .append(
                            style.equals("label")
                                    ? "."
                                    : style.equals("matrix") ? ";" + Urls.encode(id.name()) + "=" : "")
                    .append(Expressions.variable(variable));
        }
        return path.append(PlanNames.literal(literals[ids.size()])).toString();
    }

    /** Sends those that are required or linked, and those of the query that have an example. */
    private void addParameter(ApiNode parameter) {
        String name = parameter.text("name");
        String place = parameter.text("in");
        ApiNode holder =
                parameter.get("content").entries().values().stream().findFirst().orElse(parameter);
        SchemaShape shape = new SchemaShape(api, List.of(holder.get("schema")), 0);
        boolean shown = place.equals("query")
                && !Secrets.isSecretName(name)
                && !PlanNames.isId(name)
                && !parameter.flag("deprecated")
                && !(SampleValues.examples(api, holder).isEmpty()
                        && shape.examples().isEmpty());
        if (place.equals("path")
                || name.isEmpty()
                || !(parameter.flag("required") || shown || journey.isLinked(operation, name))) {
            return;
        }
        JsonNode value = field(name, SampleValues.of(api, holder, name, step.notes), shape, true);
        if (parameter.get("content").exists()) {
            value = TextNode.valueOf(text(value));
        }
        if (place.equals("query")) {
            addPairs("query", name, value, parameter);
            return;
        }
        String joined = joined(value, ",", parameter.flag("explode") ? "=" : ",");
        if (!ApiAccess.isHeaderName(name)) {
            step.notes.add("The " + place + " " + name + " is not sent, since HTTP allows no such name.");
        } else if (!name.matches("(?i)accept|content-type|content-length|host")
                && !(name.equalsIgnoreCase("authorization")
                        && !ApiAccess.schemesOf(operation).isEmpty())) {
            String sent = StringUtils.isAsciiPrintable(joined)
                    ? joined
                    : names.required(name + " header", "For " + name + ".");
            step.add(
                    HEADERS,
                    place.equals("cookie") ? "Cookie" : name,
                    place.equals("cookie") ? name + "=" + sent : sent);
        }
    }

    /** @param rules has the {@code style} and {@code explode} of a query parameter or a form's field */
    private void addPairs(String group, String name, JsonNode value, ApiNode rules) {
        String style = StringUtils.defaultIfEmpty(rules.text("style"), "form");
        boolean exploded = rules.json().path("explode").asBoolean(style.equals("form"));
        if (style.equals("deepObject") && value.isContainerNode()) {
            value.properties()
                    .forEach(entry -> addPairs(group, name + "[" + entry.getKey() + "]", entry.getValue(), rules));
            for (int index = 0; value.isArray() && index < value.size(); index++) {
                addPairs(group, name + "[" + index + "]", value.get(index), rules);
            }
        } else if (exploded && value.isObject()) {
            value.properties().forEach(entry -> step.add(group, entry.getKey(), text(entry.getValue())));
        } else if (exploded && value.isArray()) {
            value.forEach(item -> step.add(group, PlanNames.literal(name), text(item)));
        } else {
            step.add(
                    group,
                    PlanNames.literal(name),
                    joined(
                            value,
                            style.equals("spaceDelimited") ? " " : style.equals("pipeDelimited") ? "|" : ",",
                            ","));
        }
    }

    private void addBody(ApiNode body) {
        Map<String, ApiNode> content = body.get("content").entries();
        String type = ApiOperation.jsonType(body)
                .or(() -> Stream.of(FORM, "multipart/")
                        .flatMap(start -> content.keySet().stream().filter(each -> each.startsWith(start)))
                        .findFirst())
                .orElse(content.keySet().iterator().next());
        ApiNode media = body.get("content").get(type);
        SchemaShape shape = new SchemaShape(api, List.of(media.get("schema")), 0);
        boolean structured = List.of("object", "array").contains(shape.type());
        if (ApiOperation.jsonType(body).isPresent() || (type.contains("*") && structured)) {
            JsonNode json = written(SampleValues.of(api, media, "the body", step.notes), shape, true);
            step.request.set("json", json.isContainerNode() ? json : TextNode.valueOf(scalarJson(json)));
        } else if (type.startsWith(FORM) || type.startsWith("multipart/")) {
            addForm(type.startsWith(FORM) ? "form" : "multipart", media, shape);
            return;
        } else {
            Optional<JsonNode> text = SampleValues.examples(api, media).stream()
                    .filter(JsonNode::isTextual)
                    .findFirst()
                    .or(() -> type.startsWith("text/") && !structured && !shape.isFile()
                            ? Optional.of(SampleValues.of(api, media, "the body", step.notes))
                            : Optional.empty());
            step.request.put(
                    text.isPresent() ? "body" : "bodyFile",
                    text.map(value -> PlanNames.literal(value.asText()))
                            .orElseGet(() -> file(StringUtils.substringAfter(type, "/"))));
        }
        boolean usable = !type.contains("*") && StringUtils.isAsciiPrintable(type) && !Expressions.occurIn(type);
        String sent = usable ? type : step.request.has("json") ? "application/json" : "application/octet-stream";
        if (!sent.equals("application/json")) {
            step.request.put("contentType", sent);
        }
    }

    private void addForm(String group, ApiNode media, SchemaShape shape) {
        JsonNode value = SampleValues.of(api, media, "the body", step.notes);
        value.properties().forEach(entry -> {
            String name = entry.getKey();
            SchemaShape part = shape.property(name);
            if (group.equals("multipart") && (part.isFile() || part.item().isFile())) {
                step.add("files", PlanNames.literal(name), file(name));
                return;
            }
            JsonNode written = field(name, entry.getValue(), part, true);
            boolean asJson = written.isObject()
                    && !media.get("encoding").get(name).get("style").exists();
            addPairs(
                    group,
                    name,
                    asJson ? TextNode.valueOf(text(written)) : written,
                    media.get("encoding").get(name));
        });
        if (value.isEmpty()) {
            step.notes.add("The form is empty, since the file names no field that it needs.");
        }
    }

    private String file(String name) {
        return names.required("upload " + name + " path", "A file to send, relative to the plan.");
    }

    /** A value as the plan has it: ids and secrets are variables, and all other text stays text. */
    private JsonNode written(JsonNode value, SchemaShape shape, boolean top) {
        if (value.isObject()) {
            ObjectNode object = JsonNodeFactory.instance.objectNode();
            value.properties()
                    .forEach(entry -> object.set(
                            PlanNames.literal(entry.getKey()),
                            field(entry.getKey(), entry.getValue(), shape.property(entry.getKey()), top)));
            return object;
        }
        if (value.isArray()) {
            ArrayNode array = JsonNodeFactory.instance.arrayNode();
            value.forEach(item -> array.add(written(item, shape.item(), false)));
            return array;
        }
        if (value.isNumber() && Math.abs((long) value.decimalValue().scale()) > 400) {
            throw new BadInputException("the number " + value + " is too long to write out.");
        }
        return value.isTextual()
                ? TextNode.valueOf(ScalarSamples.varying(value).orElse(PlanNames.literal(value.asText())))
                : value;
    }

    private JsonNode field(String name, JsonNode value, SchemaShape shape, boolean top) {
        if (!value.isTextual() && !value.isNumber()) {
            return written(value, shape, false);
        }
        Optional<String> variable = Optional.ofNullable(top ? inPath.get(PlanNames.plain(name)) : null)
                .or(() -> journey.fieldValue(step, name));
        if (variable.isPresent()) {
            return TextNode.valueOf(Expressions.variable((value.isNumber() ? "number:" : "") + variable.get()));
        }
        if (value.isTextual()
                && shape.all("enum").isEmpty()
                && (Secrets.isSecret(name, value.asText())
                        || shape.text("format").equals("password"))) {
            return TextNode.valueOf(names.secret(name, "For " + name + " in " + operation.name()));
        }
        if (PlanNames.isId(name)
                && !name.equalsIgnoreCase("id")
                && !name.matches("(?i)x-.*")
                && shape.all("enum").isEmpty()) {
            step.notes.add(name + " may have to name a record that exists, and no step gives one.");
        }
        return written(value, shape, false);
    }

    private static String joined(JsonNode value, String between, String afterName) {
        List<String> items = new ArrayList<>();
        value.properties().forEach(entry -> items.add(entry.getKey() + afterName + text(entry.getValue())));
        if (value.isArray()) {
            value.forEach(item -> items.add(text(item)));
        }
        return value.isContainerNode() ? String.join(between, items) : text(value);
    }

    /** A plan's {@code json} that is one value holds JSON's own text, with its quotes. */
    private static String scalarJson(JsonNode written) {
        String inArray = text(JsonNodeFactory.instance.arrayNode().add(written));
        return inArray.substring(1, inArray.length() - 1);
    }

    private static String text(JsonNode written) {
        return FieldTree.toText(Field.Structure.JSON, written);
    }
}
