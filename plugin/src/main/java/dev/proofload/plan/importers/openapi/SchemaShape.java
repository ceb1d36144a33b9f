package dev.proofload.plan.importers.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** What several schemas ask of one value, with their references, {@code allOf} and one of their alternatives laid flat. */
final class SchemaShape {
    private final ApiDescription api;
    private final int choice;
    private final Map<String, ApiNode> parts = new LinkedHashMap<>();
    private int choices = 1;

    /** @param choice which alternative of each {@code oneOf} and {@code anyOf} to take */
    SchemaShape(ApiDescription api, List<ApiNode> schemas, int choice) {
        this.api = api;
        this.choice = choice;
        schemas.forEach(this::add);
    }

    private void add(ApiNode schema) {
        if (!schema.json().isObject() || parts.putIfAbsent(schema.fragment(), schema) != null) {
            return;
        }
        if (schema.json().path(ApiDescription.REF).isTextual()) {
            add(api.target(schema.text(ApiDescription.REF)));
        }
        schema.get("allOf").items().forEach(this::add);
        for (String keyword : List.of("oneOf", "anyOf")) {
            List<ApiNode> alternatives = schema.get(keyword).items().stream()
                    .filter(alternative -> !alternative.text("type").equals("null"))
                    .toList();
            if (!alternatives.isEmpty()) {
                choices = Math.max(choices, alternatives.size());
                add(alternatives.get(choice % alternatives.size()));
            }
        }
    }

    int choices() {
        return choices;
    }

    Set<String> places() {
        return parts.keySet();
    }

    List<ApiNode> all(String keyword) {
        return parts.values().stream()
                .map(part -> part.get(keyword))
                .filter(ApiNode::exists)
                .toList();
    }

    String text(String keyword) {
        return all(keyword).stream()
                .findFirst()
                .map(value -> value.json().asText())
                .orElse("");
    }

    boolean flag(String keyword) {
        return all(keyword).stream().anyMatch(value -> value.json().booleanValue());
    }

    /** Without those too large or too small to write out. */
    Stream<BigDecimal> numbers(String keyword) {
        return all(keyword).stream()
                .filter(value -> value.json().isNumber())
                .map(value -> value.json().decimalValue())
                .filter(number -> Math.abs((long) number.scale()) < 100);
    }

    /** The greatest lower bound on a size, but no more than is reasonable to make. */
    int least(String keyword, int limit) {
        return numbers(keyword)
                .reduce(BigDecimal.ZERO, BigDecimal::max)
                .min(BigDecimal.valueOf(limit))
                .intValue();
    }

    int most(String keyword) {
        return numbers(keyword)
                .reduce(BigDecimal.valueOf(Integer.MAX_VALUE), BigDecimal::min)
                .max(BigDecimal.ZERO)
                .intValue();
    }

    /** The declared type, or the one that its keywords imply, or empty text. */
    String type() {
        List<String> declared = all("type").stream()
                .flatMap(type -> type.json().isArray() ? type.items().stream() : Stream.of(type))
                .map(type -> type.json().asText())
                .toList();
        String implied = Stream.of("properties", "required", "additionalProperties")
                        .anyMatch(keyword -> !all(keyword).isEmpty())
                ? "object"
                : !all("items").isEmpty()
                        ? "array"
                        : !all("minimum").isEmpty() ? "number" : declared.isEmpty() ? "" : "null";
        return declared.contains("integer")
                ? "integer"
                : declared.stream()
                        .filter(type -> !type.equals("null"))
                        .findFirst()
                        .orElse(implied);
    }

    boolean isNumber() {
        return List.of("integer", "number").contains(type());
    }

    boolean isFile() {
        return text("format").equals("binary")
                || (!all("contentMediaType").isEmpty() && all("contentEncoding").isEmpty() && !type().equals("object"));
    }

    Map<String, List<ApiNode>> properties() {
        Map<String, List<ApiNode>> properties = new LinkedHashMap<>();
        all("properties")
                .forEach(some -> some.entries()
                        .forEach((name, schema) -> properties
                                .computeIfAbsent(name, unused -> new ArrayList<>())
                                .add(schema)));
        return properties;
    }

    SchemaShape property(String name) {
        return new SchemaShape(
                api, all("properties").stream().map(some -> some.get(name)).toList(), 0);
    }

    SchemaShape item() {
        return new SchemaShape(api, all("items"), 0);
    }

    List<String> required() {
        return all("required").stream()
                .flatMap(names -> names.items().stream())
                .map(name -> name.json().asText())
                .distinct()
                .toList();
    }

    List<JsonNode> examples() {
        return Stream.concat(all("example").stream(), all("examples").stream().flatMap(some -> some.items().stream()))
                .map(ApiNode::json)
                .toList();
    }

    /** The values that the file itself names, the most telling first. */
    List<JsonNode> namedValues() {
        return Stream.of(
                        all("const").stream().map(ApiNode::json),
                        examples().stream(),
                        all("default").stream().map(ApiNode::json),
                        all("enum").stream()
                                .flatMap(some -> some.items().stream())
                                .map(ApiNode::json))
                .flatMap(Function.identity())
                .filter(value -> !value.isNull())
                .toList();
    }

    /** The property that tells the alternatives apart, with its value for this one. */
    Map<String, String> discriminator() {
        for (ApiNode discriminator : all("discriminator")) {
            Optional<String> mapped = discriminator.get("mapping").entries().entrySet().stream()
                    .filter(entry -> places().stream()
                            .anyMatch(place -> place.endsWith("/"
                                    + FilenameUtils.getName(
                                            entry.getValue().json().asText()))))
                    .map(Map.Entry::getKey)
                    .findFirst();
            List<String> named = places().stream()
                    .filter(place -> place.matches(".*/components/schemas/[^/]+"))
                    .toList();
            Optional<String> value = mapped.or(() -> named.stream()
                    .min(Comparator.comparing(place -> discriminator.fragment().startsWith(place + "/")))
                    .map(FilenameUtils::getName));
            if (value.isPresent()) {
                return Map.of(discriminator.text("propertyName"), value.get());
            }
        }
        return Map.of();
    }
}
