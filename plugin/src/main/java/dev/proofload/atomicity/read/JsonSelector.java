package dev.proofload.atomicity.read;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.jayway.jsonpath.Configuration;
import com.jayway.jsonpath.JsonPath;
import com.jayway.jsonpath.JsonPathException;
import com.jayway.jsonpath.spi.json.JacksonJsonNodeJsonProvider;
import com.jayway.jsonpath.spi.mapper.JacksonMappingProvider;
import dev.proofload.settings.Parsers;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** A JSON path that picks one value. Immutable. */
public final class JsonSelector {
    /** A long decimal must not pass through a double. */
    static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    private static final Configuration JACKSON = Configuration.builder()
            .jsonProvider(new JacksonJsonNodeJsonProvider(JSON))
            .mappingProvider(new JacksonMappingProvider(JSON))
            .build();
    private static final Pattern PLAIN = Pattern.compile("\\$(\\.[\\w-]+)*");

    private final JsonPath path;
    private final Optional<JsonPointer> plain;

    private JsonSelector(String text) {
        path = JsonPath.compile(text);
        // A listing applies it to every entry, and a pointer is many times quicker.
        plain = PLAIN.matcher(text).matches() ? Optional.of(JsonPointer.compile(pointer(text))) : Optional.empty();
    }

    public static JsonSelector of(String text) {
        try {
            return new JsonSelector(rooted(text));
        } catch (JsonPathException | IllegalArgumentException e) {
            throw Parsers.unexpected(text, "a JSON path such as $.order.id");
        }
    }

    /** The JSON pointer of a path of plain names, which is all that can be followed while a reply streams. */
    static String pointerTo(String text) {
        String rooted = StringUtils.removeEnd(StringUtils.removeEnd(rooted(text), "[*]"), ".*");
        if (!PLAIN.matcher(rooted).matches()) {
            throw Parsers.unexpected(text, "a path of plain names, such as $.data.items, or $ for the whole reply");
        }
        return pointer(rooted);
    }

    /** Empty when there is nothing at the path, or the text is not JSON. */
    public String in(String json) {
        try {
            return in(JSON.readTree(json));
        } catch (JsonProcessingException e) {
            return "";
        }
    }

    String in(JsonNode entry) {
        if (plain.isPresent()) {
            return text(entry.at(plain.get()));
        }
        try {
            Object found = path.read(entry, JACKSON);
            JsonNode node = found instanceof JsonNode tree ? tree : JSON.valueToTree(found);
            return text(!path.isDefinite() && node.size() <= 1 ? node.path(0) : node);
        } catch (JsonPathException nothingThere) {
            return "";
        }
    }

    static String text(JsonNode node) {
        return node.isContainerNode() ? node.toString() : node.isNull() ? "" : node.asText();
    }

    @Override
    public String toString() {
        return path.getPath();
    }

    private static String rooted(String text) {
        return text.strip().startsWith("$") ? text.strip() : "$." + text.strip();
    }

    private static String pointer(String plainPath) {
        return plainPath.substring(1).replace('.', '/');
    }
}
