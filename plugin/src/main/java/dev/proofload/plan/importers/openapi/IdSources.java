package dev.proofload.plan.importers.openapi;

import com.fasterxml.jackson.core.JsonPointer;
import dev.proofload.expect.JsonSelector;
import dev.proofload.settings.BadInputException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Finds the operation that gives an id, and where in its reply the id is. */
final class IdSources {
    private static final Pattern REPLY_VALUE =
            Pattern.compile("\\$response\\.(?:body#((?:/[^/]*)+)|header\\.([\\w-]+))");

    /**
     * An id in a path.
     *
     * @param resource the path up to and with the id, as {@link ApiOperation#resourceOf} spells it
     * @param name that of its parameter
     */
    record PathId(String resource, String name) {
        String collection() {
            return StringUtils.stripEnd(StringUtils.removeEnd(resource, "{}"), "/");
        }

        /** A name of one word is led by its collection's, as in petId. */
        String variable() {
            String own = PlanNames.camelCase(name);
            String owner = StringUtils.substringAfterLast(collection(), "/")
                    .replaceFirst("ies$", "y")
                    .replaceFirst("(?<=ss|x|ch|sh)es$|(?<![su])s$", "");
            return own.matches("[a-z0-9]+") && !own.startsWith(PlanNames.plain(owner)) ? owner + " " + own : own;
        }
    }

    /**
     * Where an id comes from.
     *
     * @param keep what the operation's step keeps, or empty text when the client chooses the id for that step
     * @param doubt what the user should check, or empty text
     */
    record Source(ApiOperation operation, String keep, String doubt) {}

    private final ApiDescription api;
    private final Map<String, ApiOperation> byResource = new HashMap<>();
    private final Map<String, List<ApiOperation>> underOwner = new HashMap<>();
    private final Map<String, List<Source>> linked = new HashMap<>();
    private final Map<String, PathId> byName = new HashMap<>();

    IdSources(ApiDescription api, List<ApiOperation> operations) {
        this.api = api;
        Map<String, ApiOperation> byLinkName = new HashMap<>();
        for (ApiOperation operation : operations) {
            byResource.putIfAbsent(operation.method() + ApiOperation.resourceOf(operation.path()), operation);
            String afterOwner = StringUtils.substringAfterLast(ApiOperation.resourceOf(operation.path()), "{}");
            underOwner
                    .computeIfAbsent(operation.method() + afterOwner, unused -> new ArrayList<>())
                    .add(operation);
            byLinkName.put(operation.node().text("operationId"), operation);
            byLinkName.put(operation.node().fragment(), operation);
            idsOf(operation)
                    .forEach(id -> byName.merge(
                            PlanNames.plain(id.variable()),
                            id,
                            (one, other) ->
                                    other.resource().length() < one.resource().length() ? other : one));
        }
        byLinkName.remove("");
        operations.forEach(operation -> addLinks(operation, byLinkName));
    }

    static List<PathId> idsOf(ApiOperation operation) {
        return ApiOperation.PATH_PARAMETER
                .matcher(operation.path())
                .results()
                .map(found ->
                        new PathId(ApiOperation.resourceOf(operation.path().substring(0, found.end())), found.group(1)))
                .toList();
    }

    /** The id in some path that a field such as {@code petId} stands for. */
    Optional<PathId> named(String field) {
        return Optional.ofNullable(byName.get(PlanNames.plain(field))).filter(id -> PlanNames.isId(field));
    }

    /** What links give for a parameter that is not in the path. */
    List<Source> linkedTo(ApiOperation operation, String parameter) {
        return linked.getOrDefault(operation.name() + " " + parameter, List.of());
    }

    /** The best first: what creates the record comes before what only reads it, and a link before the path's structure. */
    List<Source> of(PathId id) {
        List<Source> sources = new ArrayList<>(linked.getOrDefault(id.resource(), List.of()));
        Optional<ApiOperation> create = onCollection("post", id);
        Optional<ApiOperation> list = onCollection("get", id);
        create.flatMap(operation -> created(operation, id)).ifPresent(sources::add);
        Optional.ofNullable(byResource.get("put" + id.resource()))
                .filter(put -> put.node().get("responses").get("201").exists())
                .ifPresent(put -> sources.add(new Source(put, "", "")));
        create.filter(this::saysNothing)
                .ifPresent(operation -> sources.add(new Source(
                        operation, "$.id", "The file does not say where the new id is, so $.id is a guess.")));
        list.flatMap(operation -> listed(operation, id)).ifPresent(sources::add);
        sources.sort(Comparator.comparing(source -> !source.operation().changesData()));
        return sources;
    }

    /** A record is often made or listed under its owner, as /users/{}/notes does for /notes/{}. Only one such path may fit. */
    private Optional<ApiOperation> onCollection(String method, PathId id) {
        String last = "/" + StringUtils.substringAfterLast(id.collection(), "/");
        List<ApiOperation> underOwners =
                id.collection().contains("{}") ? List.of() : underOwner.getOrDefault(method + last, List.of());
        return Optional.ofNullable(byResource.get(method + id.collection()))
                .or(() -> underOwners.stream().findFirst().filter(only -> underOwners.size() == 1));
    }

    private void addLinks(ApiOperation from, Map<String, ApiOperation> byLinkName) {
        try {
            from.successes().values().stream()
                    .flatMap(reply -> reply.get("links").entries().values().stream())
                    .forEach(link -> addLink(from, api.resolved(link), byLinkName));
        } catch (BadInputException ignored) {
            // The path's structure serves in place of a link that is broken.
        }
    }

    private void addLink(ApiOperation from, ApiNode link, Map<String, ApiOperation> byLinkName) {
        ApiOperation to = byLinkName.get(
                link.get("operationRef").exists()
                        ? api.target(link.text("operationRef")).fragment()
                        : link.text("operationId"));
        if (to == null || from.method().equals("delete")) {
            return;
        }
        link.get("parameters").entries().forEach((qualified, value) -> {
            Matcher place = REPLY_VALUE.matcher(value.json().asText());
            String name = qualified.replaceFirst("^(path|query|header|cookie)\\.", "");
            if (place.matches()) {
                String key = idsOf(to).stream()
                        .filter(id -> id.name().equals(name))
                        .map(PathId::resource)
                        .findFirst()
                        .orElse(to.name() + " " + name);
                linked.computeIfAbsent(key, unused -> new ArrayList<>())
                        .add(new Source(
                                from,
                                place.group(1) == null ? "header " + place.group(2) : pathOf(place.group(1)),
                                ""));
            }
        });
    }

    private static String pathOf(String pointer) {
        String path = "$";
        for (JsonPointer rest = JsonPointer.compile(pointer); !rest.matches(); rest = rest.tail()) {
            path = rest.mayMatchElement()
                    ? path + "[" + rest.getMatchingIndex() + "]"
                    : JsonSelector.child(path, rest.getMatchingProperty());
        }
        return path;
    }

    private Optional<Source> created(ApiOperation create, PathId id) {
        boolean located = create.successes().values().stream()
                .flatMap(reply -> reply.get("headers").entries().keySet().stream())
                .anyMatch("Location"::equalsIgnoreCase);
        return replies(create)
                .flatMap(reply -> reply.isNumber() ? Stream.of("body") : idIn(reply, "$", id, false).stream())
                .findFirst()
                .or(() -> Optional.of("header Location | regex ([^/?#]+)/?(?:[?#].*)?$")
                        .filter(keep -> located))
                .map(keep -> new Source(create, keep, ""));
    }

    private boolean saysNothing(ApiOperation create) {
        return create.successes().values().stream()
                        .anyMatch(reply -> ApiOperation.jsonType(reply).isPresent())
                && replies(create)
                        .allMatch(reply -> reply.properties().isEmpty()
                                && List.of("", "object").contains(reply.type()));
    }

    private Optional<Source> listed(ApiOperation list, PathId id) {
        return replies(list)
                .flatMap(reply -> idIn(reply, "$", id, true).stream())
                .findFirst()
                .map(keep -> new Source(list, keep, "Later steps use the first item, so the list must not be empty."));
    }

    private Stream<SchemaShape> replies(ApiOperation operation) {
        return operation.successes().values().stream()
                .flatMap(reply -> operation.jsonSchema(reply).stream())
                .map(schema -> new SchemaShape(api, List.of(schema), 0));
    }

    /** Looks in the record itself, and then inside what wraps it, such as {@code data} or {@code items}. */
    private static Optional<String> idIn(SchemaShape shape, String path, PathId id, boolean inList) {
        if (shape.type().equals("array")) {
            return path.endsWith("[0]") ? Optional.empty() : idIn(shape.item(), path + "[0]", id, false);
        }
        Set<String> fields = shape.properties().keySet();
        String lastWord = PlanNames.camelCase(id.name()).replaceFirst(".*(?=[A-Z])", "");
        Optional<String> own = Stream.of(id.name(), id.variable(), lastWord, "id")
                .flatMap(wanted ->
                        fields.stream().filter(field -> PlanNames.plain(field).equals(PlanNames.plain(wanted))))
                .filter(field -> !inList
                        && !List.of("object", "array")
                                .contains(shape.property(field).type()))
                .findFirst()
                .map(field -> JsonSelector.child(path, field));
        if (own.isPresent()
                || path.endsWith("[0]")
                || StringUtils.countMatches(path, '.') + StringUtils.countMatches(path, '[') >= 2) {
            return own;
        }
        return fields.stream()
                .filter(field -> !field.matches("(?i)_?(errors?|warnings?|links|meta(data)?|included)"))
                .sorted(Comparator.comparing(
                        field -> !PlanNames.plain(id.collection()).contains(PlanNames.plain(field))))
                .flatMap(field -> idIn(shape.property(field), JsonSelector.child(path, field), id, inList).stream())
                .findFirst();
    }
}
