package dev.proofload.plan.importers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proofload.har.Encoded;
import dev.proofload.har.NameValue;
import dev.proofload.net.Urls;
import dev.proofload.plan.importers.SentValue.Place;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.template.JsonTemplate;
import dev.proofload.settings.template.Pairs;
import dev.proofload.settings.template.TextTemplate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.WordUtils;

/** Writes a request as the keys of a step, and asks how each of its values is written. */
final class RequestKeys {
    static final String HEADERS = "headers";

    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final Pattern SET_BY_CLIENT =
            Pattern.compile(":.*|content-length|connection|keep-alive|te|transfer-encoding|accept-encoding|expect");
    /** A plan's YAML may not nest much deeper. */
    private static final int DEEPEST = 30;

    private final ImportedRequest request;
    private final Function<SentValue, WrittenText> writer;
    private final String resource;
    private final ObjectNode keys = NODES.objectNode();

    RequestKeys(ImportedRequest request, Function<SentValue, WrittenText> writer) {
        this.request = request;
        this.writer = writer;
        resource = NameWords.resource(request.url().getPath());
    }

    /** @param server what stands before the path */
    ObjectNode write(String server) {
        List<NameValue> query = new ArrayList<>();
        List<String> asRecorded = new ArrayList<>();
        for (String piece : StringUtils.split(Objects.toString(request.url().getRawQuery(), ""), '&')) {
            field(piece).ifPresentOrElse(query::add, () -> asRecorded.add(piece));
        }
        keys.put(
                request.method().toLowerCase(Locale.ROOT),
                server + path() + (asRecorded.isEmpty() ? "" : "?" + String.join("&", asRecorded)));
        putPairs("query", query, Place.QUERY);
        putHeaders();
        putBody();
        return keys;
    }

    private String path() {
        String raw = request.url().getRawPath().replaceFirst("(?i);jsessionid=[^/]*", "");
        List<String> segments = new ArrayList<>();
        String before = "";
        for (String segment : StringUtils.defaultIfEmpty(raw, "/").split("/", -1)) {
            String value = Encoded.decode(segment.replace("+", "%2B"));
            WrittenText text = writer.apply(new SentValue(Place.PATH, before, value, before));
            segments.add(text.isPlain() ? segment : text.written(Urls::encode));
            before = value;
        }
        return String.join("/", segments);
    }

    private void putHeaders() {
        ObjectNode headers = NODES.objectNode();
        boolean hasBody = !request.body().equals(ImportedBody.NONE);
        for (NameValue header : request.headers()) {
            if (SET_BY_CLIENT.matcher(header.lowerName()).matches() || (hasBody && header.is("Content-Type"))) {
                continue;
            }
            String value = header.is("Cookie")
                    ? NameValue.cookies(header.value()).stream()
                            .map(cookie -> TextTemplate.escape(cookie.name()) + "=" + written(Place.COOKIE, cookie))
                            .collect(Collectors.joining("; "))
                    : written(Place.HEADER, header);
            add(headers, WordUtils.capitalize(header.name(), '-'), value);
        }
        if (!headers.isEmpty()) {
            keys.set(HEADERS, headers);
        }
    }

    private void putBody() {
        ImportedBody body = request.body();
        String type = NameValue.first(request.headers(), "Content-Type");
        if (body.equals(ImportedBody.NONE)) {
            return;
        }
        if (body.isMultipart()) {
            putPairs("multipart", body.parts(), Place.FORM);
            body.files()
                    .forEach(file -> add(
                            keys.withObjectProperty("files"),
                            TextTemplate.escape(file.name()),
                            TextTemplate.escape(file.value())));
            return;
        }
        Optional<JsonNode> json = json(body.text());
        List<Optional<NameValue>> form = Stream.of(StringUtils.split(body.text(), '&'))
                .map(RequestKeys::field)
                .toList();
        if (!body.file().isEmpty()) {
            keys.put("bodyFile", TextTemplate.escape(body.file()));
        } else if (json.isPresent()) {
            keys.set("json", written(json.get(), "", resource));
        } else if (type.contains("x-www-form-urlencoded")
                && !form.isEmpty()
                && form.stream().allMatch(Optional::isPresent)) {
            putPairs("form", form.stream().flatMap(Optional::stream).toList(), Place.FORM);
            return;
        } else {
            keys.put("body", written(Place.TEXT, new NameValue("", body.text())));
        }
        if (!type.equals("application/json")) {
            keys.put("contentType", TextTemplate.escape(StringUtils.defaultIfEmpty(type, "text/plain")));
        }
    }

    /** A map gathers a repeated name's values. Where that would change their order, the pairs are written as lines. */
    private void putPairs(String key, List<NameValue> pairs, Place place) {
        ObjectNode map = NODES.objectNode();
        List<String> lines = new ArrayList<>();
        boolean reorders = false;
        String before = "";
        for (NameValue pair : pairs) {
            String name = TextTemplate.escape(pair.name());
            String value = written(place, pair);
            reorders |= map.has(name) && !name.equals(before);
            add(map, name, value);
            lines.add(Pairs.line(name, value));
            before = name;
        }
        if (!pairs.isEmpty()) {
            keys.set(key, reorders ? NODES.textNode(String.join("\n", lines)) : map);
        }
    }

    private String written(Place place, NameValue pair) {
        return writer.apply(new SentValue(place, pair.name(), pair.value(), resource))
                .toString();
    }

    private JsonNode written(JsonNode node, String name, String owner) {
        if (node.isObject()) {
            ObjectNode object = NODES.objectNode();
            String inner = NameWords.isWrapper(name) ? owner : name;
            node.properties()
                    .forEach(member -> object.set(
                            TextTemplate.escape(member.getKey()), written(member.getValue(), member.getKey(), inner)));
            return object;
        }
        if (node.isArray()) {
            ArrayNode array = NODES.arrayNode();
            node.forEach(item -> array.add(written(item, name, owner)));
            return array;
        }
        if (!node.isTextual() && !node.isNumber()) {
            return node;
        }
        WrittenText text = writer.apply(new SentValue(Place.JSON, name, node.asText(), owner));
        String written = text.toString();
        if (node.isTextual()) {
            return NODES.textNode(written);
        }
        return TextTemplate.isOnePlaceholder(written)
                ? NODES.textNode(Expressions.variable("number:" + written.substring(2, written.length() - 1)))
                : node;
    }

    private static void add(ObjectNode map, String name, String value) {
        JsonNode earlier = map.get(name);
        if (earlier == null) {
            map.put(name, value);
        } else {
            (earlier instanceof ArrayNode several ? several : map.putArray(name).add(earlier)).add(value);
        }
    }

    /** Empty for a piece that would not be sent the same again: one with no name or no "=", or not in UTF-8. */
    private static Optional<NameValue> field(String piece) {
        NameValue field = new NameValue(
                Encoded.decode(StringUtils.substringBefore(piece, "=")),
                Encoded.decode(StringUtils.substringAfter(piece, "=")));
        return Optional.of(field)
                .filter(any -> piece.indexOf('=') > 0 && !(field.name() + field.value()).contains("\uFFFD"));
    }

    private static Optional<JsonNode> json(String text) {
        try {
            return Optional.of(text.strip())
                    .filter(any -> StringUtils.startsWithAny(any, "{", "["))
                    .map(JsonTemplate::read)
                    .filter(tree -> fitsYaml(tree, 0));
        } catch (BadInputException notJson) {
            return Optional.empty();
        }
    }

    private static boolean fitsYaml(JsonNode node, int depth) {
        if (node.isNumber()) {
            return Math.abs((long) node.decimalValue().scale()) < 100;
        }
        return depth < DEEPEST
                && StreamSupport.stream(node.spliterator(), false).allMatch(inner -> fitsYaml(inner, depth + 1));
    }
}
