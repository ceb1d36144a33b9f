package dev.proofload.testing;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Reads JSON for assertions. Jackson reads whatever is missing as 0, "" or an empty list, so that "less than 100" holds
 * for a figure that was never written. These trees fail the test instead, unless it asks {@code isMissingNode},
 * {@code has} or {@code isNull}, or gives a default as in {@code asInt(-1)}.
 */
public final class StrictJson {
    private StrictJson() {}

    public static JsonNode read(Path file) throws IOException {
        return parse(Files.readString(file));
    }

    public static JsonNode parse(String text) throws IOException {
        return strict(new ObjectMapper().readTree(text), "");
    }

    /** The JSON that Jackson would write for this object. */
    public static JsonNode of(Object value) {
        return strict(new ObjectMapper().valueToTree(value), "");
    }

    /** Stands for a document that was not written. */
    public static JsonNode missing(String name) {
        return new AbsentNode(name, JsonNodeType.MISSING);
    }

    private static JsonNode strict(JsonNode node, String place) {
        if (node.isObject()) {
            ObjectNode object = new StrictObject(place);
            node.properties()
                    .forEach(entry ->
                            object.set(entry.getKey(), strict(entry.getValue(), place + "/" + entry.getKey())));
            return object;
        }
        if (node.isArray()) {
            ArrayNode array = new StrictArray(place);
            node.forEach(item -> array.add(strict(item, place + "/" + array.size())));
            return array;
        }
        return node.isNull() || node.isMissingNode() ? new AbsentNode(place, node.getNodeType()) : node;
    }

    static <T> T refuse(String place, String found) {
        throw new AssertionError("The test reads " + place + ", which is " + found);
    }

    private static final class StrictObject extends ObjectNode {
        private final String place;

        StrictObject(String place) {
            super(JsonNodeFactory.instance);
            this.place = place;
        }

        @Override
        public JsonNode path(String name) {
            return has(name) ? get(name) : missing(place + "/" + name);
        }

        @Override
        protected JsonNode _at(JsonPointer pointer) {
            return path(pointer.getMatchingProperty());
        }

        @Override
        public int asInt() {
            return (int) asDouble();
        }

        @Override
        public long asLong() {
            return (long) asDouble();
        }

        @Override
        public double asDouble() {
            return refuse(place, "an object and no number");
        }
    }

    private static final class StrictArray extends ArrayNode {
        private final String place;

        StrictArray(String place) {
            super(JsonNodeFactory.instance);
            this.place = place;
        }

        @Override
        public JsonNode path(int index) {
            return has(index) ? get(index) : missing(place + "/" + index);
        }

        @Override
        public JsonNode path(String name) {
            return missing(place + "/" + name);
        }

        @Override
        protected JsonNode _at(JsonPointer pointer) {
            return path(pointer.getMatchingIndex());
        }
    }
}
