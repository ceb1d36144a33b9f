package dev.proofload.testing;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.node.BaseJsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;

/** A null in {@link StrictJson}, or a place with nothing in it. Whatever reads a value from it fails the test. */
final class AbsentNode extends BaseJsonNode {
    private final String place;
    private final JsonNodeType type;

    AbsentNode(String place, JsonNodeType type) {
        this.place = place;
        this.type = type;
    }

    private <T> T refuse() {
        return StrictJson.refuse(place, isNull() ? "null" : "missing");
    }

    @Override
    public JsonNodeType getNodeType() {
        return type;
    }

    @Override
    public boolean isMissingNode() {
        return !isNull();
    }

    @Override
    public JsonToken asToken() {
        return isNull() ? JsonToken.VALUE_NULL : JsonToken.NOT_AVAILABLE;
    }

    @Override
    public JsonNode path(String name) {
        return StrictJson.missing(place + "/" + name);
    }

    @Override
    public JsonNode path(int index) {
        return path(String.valueOf(index));
    }

    @Override
    protected JsonNode _at(JsonPointer pointer) {
        return path(pointer.getMatchingProperty());
    }

    @Override
    public String asText(String otherwise) {
        return otherwise;
    }

    @Override
    public String asText() {
        return refuse();
    }

    @Override
    public int asInt() {
        return refuse();
    }

    @Override
    public long asLong() {
        return refuse();
    }

    @Override
    public double asDouble() {
        return refuse();
    }

    @Override
    public boolean asBoolean() {
        return refuse();
    }

    @Override
    public int size() {
        return refuse();
    }

    @Override
    public Iterator<JsonNode> elements() {
        return refuse();
    }

    @Override
    public Iterator<String> fieldNames() {
        return refuse();
    }

    @Override
    public JsonNode get(int index) {
        return refuse();
    }

    @Override
    public JsonNode findValue(String name) {
        return isNull() ? null : refuse();
    }

    @Override
    public JsonNode findParent(String name) {
        return isNull() ? null : refuse();
    }

    @Override
    public List<JsonNode> findValues(String name, List<JsonNode> found) {
        return isNull() ? found : refuse();
    }

    @Override
    public List<String> findValuesAsText(String name, List<String> found) {
        return isNull() ? found : refuse();
    }

    @Override
    public List<JsonNode> findParents(String name, List<JsonNode> found) {
        return isNull() ? found : refuse();
    }

    @Override
    public <T extends JsonNode> T deepCopy() {
        return refuse();
    }

    @Override
    public void serialize(JsonGenerator out, SerializerProvider provider) throws IOException {
        out.writeNull();
    }

    @Override
    public void serializeWithType(JsonGenerator out, SerializerProvider provider, TypeSerializer types)
            throws IOException {
        out.writeNull();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof JsonNode node && isNull() && node.isNull();
    }

    @Override
    public int hashCode() {
        return type.ordinal();
    }
}
