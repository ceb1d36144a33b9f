package dev.proofload.expect;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.proofload.settings.template.JsonTemplate;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads a document once, and builds only the values that some pointers lead to. It reads to the end, so that a reply
 * which breaks off is noticed. Of a repeated name the last counts, as in a tree.
 */
final class JsonScan {
    private static final ObjectReader VALUE =
            JsonTemplate.JSON.readerFor(JsonNode.class).without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private final JsonParser parser;
    private final JsonNode[] found;

    private JsonScan(JsonParser parser, int count) {
        this.parser = parser;
        found = new JsonNode[count];
        Arrays.fill(found, MissingNode.getInstance());
    }

    /** For each pointer its value, or a missing node. */
    static JsonNode[] read(JsonParser parser, JsonPointer[] pointers) throws IOException {
        JsonScan scan = new JsonScan(parser, pointers.length);
        if (parser.nextToken() == null) {
            throw new JsonParseException(parser, "There is no value");
        }
        scan.value(pointers);
        if (parser.nextToken() != null) {
            throw new JsonParseException(parser, "More follows the first value");
        }
        return scan.found;
    }

    /** What is left of each pointer from the current value on; null for those that lead elsewhere. */
    private void value(@Nullable JsonPointer[] rest) throws IOException {
        for (JsonPointer pointer : rest) {
            if (pointer != null && pointer.matches()) {
                take(rest);
                return;
            }
        }
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                member(rest, name, -1);
            }
        } else if (parser.currentToken() == JsonToken.START_ARRAY) {
            for (int index = 0; parser.nextToken() != JsonToken.END_ARRAY; index++) {
                member(rest, null, index);
            }
        }
    }

    private void member(@Nullable JsonPointer[] rest, @Nullable String name, int index) throws IOException {
        @Nullable JsonPointer[] further = null;
        for (int at = 0; at < rest.length; at++) {
            JsonPointer pointer = rest[at];
            JsonPointer tail =
                    pointer == null ? null : name == null ? pointer.matchElement(index) : pointer.matchProperty(name);
            if (tail != null) {
                further = further == null ? new JsonPointer[rest.length] : further;
                further[at] = tail;
                found[at] = MissingNode.getInstance();
            }
        }
        if (further == null) {
            parser.skipChildren();
        } else {
            value(further);
        }
    }

    private void take(@Nullable JsonPointer[] rest) throws IOException {
        JsonNode node;
        if (parser.currentToken() == JsonToken.VALUE_STRING) {
            node = TextNode.valueOf(parser.getText());
        } else if (parser.currentToken() == JsonToken.VALUE_NUMBER_INT
                && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
            node = LongNode.valueOf(parser.getLongValue());
        } else {
            node = VALUE.readValue(parser);
        }
        for (int at = 0; at < rest.length; at++) {
            if (rest[at] != null) {
                found[at] = node.at(rest[at]);
            }
        }
    }
}
