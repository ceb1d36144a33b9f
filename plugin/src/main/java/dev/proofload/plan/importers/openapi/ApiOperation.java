package dev.proofload.plan.importers.openapi;

import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One method of one path. What it looks up throws {@link BadInputException} when a reference is broken. */
record ApiOperation(ApiDescription api, String method, String path, ApiNode pathItem) {
    static final Pattern PATH_PARAMETER = Pattern.compile("\\{([^{}/]+)}");
    /** In the order in which a path's operations run. */
    static final List<String> METHODS = List.of("post", "get", "head", "options", "put", "patch", "delete");

    /** By its name, since comparing whole trees is slow. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ApiOperation that && method.equals(that.method) && path.equals(that.path);
    }

    @Override
    public int hashCode() {
        return Objects.hash(method, path);
    }

    ApiNode node() {
        return pathItem.get(method);
    }

    String name() {
        return method.toUpperCase(Locale.ROOT) + " " + path;
    }

    boolean changesData() {
        return !List.of("get", "head", "options").contains(method);
    }

    List<String> tags() {
        return node().get("tags").items().stream()
                .map(tag -> tag.json().asText())
                .toList();
    }

    /** The path with no names in its braces and no slash at its end, so that all spellings of one resource are equal. */
    static String resourceOf(String path) {
        return StringUtils.stripEnd(PATH_PARAMETER.matcher(path).replaceAll("{}"), "/");
    }

    /** Its own, and those of its path that it does not replace. */
    List<ApiNode> parameters() {
        Map<String, ApiNode> all = new LinkedHashMap<>();
        Stream.of(pathItem, node())
                .flatMap(owner -> owner.get("parameters").items().stream())
                .map(api::resolved)
                .forEach(parameter -> all.put(parameter.text("in") + " " + parameter.text("name"), parameter));
        return List.copyOf(all.values());
    }

    /** A missing node for one that the file does not declare. */
    ApiNode pathParameter(String name) {
        return parameters().stream()
                .filter(parameter -> parameter.text("in").equals("path")
                        && parameter.text("name").equals(name))
                .findFirst()
                .orElse(new ApiNode(MissingNode.getInstance(), ""));
    }

    /** By status: the 2xx replies, or else the 3xx ones, or else a {@code default} that stands alone. */
    Map<String, ApiNode> successes() {
        Map<String, ApiNode> all = node().get("responses").entries();
        Map<String, ApiNode> found = new LinkedHashMap<>();
        for (String kind : List.of("2(\\d\\d|xx)", "3(0[12378]|xx)", all.size() == 1 ? "default" : "")) {
            all.forEach((status, reply) -> {
                if (!status.isEmpty() && status.matches("(?i)" + kind)) {
                    found.put(status.toLowerCase(Locale.ROOT), api.resolved(reply));
                }
            });
            if (!found.isEmpty()) {
                break;
            }
        }
        return found;
    }

    /** The media type of a body or a reply that is JSON. */
    static Optional<String> jsonType(ApiNode owner) {
        return owner.get("content").entries().keySet().stream()
                .filter(type -> type.matches("(?i)[\\w.-]+/([\\w.-]+\\+)?json *(;[ -~]*)?"))
                .min(Comparator.comparing(type -> !type.startsWith("application/json")));
    }

    /** Some generators declare any type for a reply, and mean JSON when its schema is an object or an array. */
    Optional<ApiNode> jsonSchema(ApiNode reply) {
        ApiNode any = reply.get("content").get("*/*").get("schema");
        return jsonType(reply)
                .map(type -> reply.get("content").get(type).get("schema"))
                .or(() -> Optional.of(any)
                        .filter(schema ->
                                List.of("object", "array").contains(new SchemaShape(api, List.of(schema), 0).type())))
                .filter(ApiNode::exists);
    }
}
