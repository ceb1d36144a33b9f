package dev.proofload.vaadin.protocol;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Builds a tree from Jackson's tokens, with {@link PackedFields} in its objects. The parser limits the depth. */
final class PackingReader {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final int MOST_SHARED_NAMES = 64;
    private static final AtomicReferenceArray<String[]> RECENT_NAMES = new AtomicReferenceArray<>(1024);

    private final JsonParser parser;

    // Stacks, on which lie the fields of the objects that have begun and not ended.
    private String[] names = new String[16];
    private @Nullable JsonNode[] others = new JsonNode[16];
    private char[] texts = new char[128];
    private int fieldCount;
    private int textLength;

    private PackingReader(JsonParser parser) {
        this.parser = parser;
    }

    /** The parser's next value, or a missing node at the end of its input. */
    static JsonNode read(JsonParser parser) throws IOException {
        JsonToken first = parser.nextToken();
        return first == null ? NODES.missingNode() : new PackingReader(parser).value(first);
    }

    private JsonNode value(JsonToken token) throws IOException {
        return switch (token) {
            case START_OBJECT -> object();
            case START_ARRAY -> array();
            case VALUE_STRING -> NODES.textNode(parser.getText());
            case VALUE_NUMBER_INT -> wholeNumber();
            case VALUE_NUMBER_FLOAT -> NODES.numberNode(parser.getDoubleValue());
            case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(token == JsonToken.VALUE_TRUE);
            default -> NODES.nullNode();
        };
    }

    private JsonNode wholeNumber() throws IOException {
        return switch (parser.getNumberType()) {
            case INT -> NODES.numberNode(parser.getIntValue());
            case LONG -> NODES.numberNode(parser.getLongValue());
            default -> NODES.numberNode(parser.getBigIntegerValue());
        };
    }

    private ArrayNode array() throws IOException {
        ArrayNode array = NODES.arrayNode();
        for (JsonToken next = parser.nextToken(); next != JsonToken.END_ARRAY; next = parser.nextToken()) {
            array.add(value(next));
        }
        return array;
    }

    private ObjectNode object() throws IOException {
        int firstField = fieldCount;
        int firstCharacter = textLength;
        boolean allText = true;
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            JsonToken token = parser.nextToken();
            if (token == JsonToken.VALUE_STRING && parser.getTextLength() <= PackedFields.LONGEST_TEXT) {
                int length = parser.getTextLength();
                push(name, null, length);
                System.arraycopy(
                        parser.getTextCharacters(), parser.getTextOffset(), texts, textLength - length, length);
            } else {
                push(name, value(token), 0);
                allText = false;
            }
        }
        PackedFields fields = new PackedFields(
                namesFrom(firstField),
                new String(texts, firstCharacter, textLength - firstCharacter),
                allText ? null : Arrays.copyOfRange(others, firstField, fieldCount));
        fieldCount = firstField;
        textLength = firstCharacter;
        return new ObjectNode(NODES, fields);
    }

    /** Adds a field, with room for a text of this length. */
    private void push(String name, @Nullable JsonNode other, int length) {
        if (fieldCount == names.length) {
            names = Arrays.copyOf(names, 2 * fieldCount);
            others = Arrays.copyOf(others, 2 * fieldCount);
        }
        if (textLength + length >= texts.length) {
            texts = Arrays.copyOf(texts, 2 * (textLength + length));
        }
        names[fieldCount] = name;
        others[fieldCount++] = other;
        texts[textLength] = (char) length;
        textLength += 1 + length;
    }

    private String[] namesFrom(int first) {
        int hash = 0;
        for (int at = first; at < fieldCount; at++) {
            hash = 31 * hash + names[at].hashCode();
        }
        int slot = (hash ^ (hash >>> 16)) & (RECENT_NAMES.length() - 1);
        String[] known = RECENT_NAMES.get(slot);
        if (known != null && Arrays.equals(known, 0, known.length, names, first, fieldCount)) {
            return known;
        }
        String[] made = Arrays.copyOfRange(names, first, fieldCount);
        if (made.length <= MOST_SHARED_NAMES) {
            RECENT_NAMES.set(slot, made);
        }
        return made;
    }
}
