package dev.proofload.grpc.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import dev.proofload.settings.Parsers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * JSON that a message must contain. It is read once, by the schema, and compared with the decoded message, so that a
 * check prints nothing and {@code 7} equals {@code "7"} in an int64. Immutable.
 */
public final class Fragment {
    private static final Set<String> FREE_FORM = Set.of("Any", "Struct", "Value", "ListValue");

    private final ProtoJson json;
    private final JsonNode text;
    private final Predicate<Object> check;

    private Fragment(ProtoJson json, Descriptor type, JsonNode text) {
        this.json = json;
        this.text = text;
        this.check = message(type, text);
    }

    /** The one fragment of a text, or with {@code several} those of an array. Throws {@link BadInputException}. */
    public static List<Fragment> parse(ProtoJson json, Descriptor type, String text, boolean several) {
        JsonNode tree = JsonText.tree(text);
        List<Fragment> fragments = new ArrayList<>();
        Iterable<JsonNode> parts = several ? tree : List.of(tree);
        parts.forEach(part -> fragments.add(new Fragment(json, type, part)));
        return fragments;
    }

    public boolean isIn(Message message) {
        return check.test(message);
    }

    @Override
    public String toString() {
        return text.toString();
    }

    private Predicate<Object> message(Descriptor type, JsonNode wanted) {
        if (JsonValues.isAny(type) && wanted.has(JsonValues.TYPE_KEY)) {
            return any(type, (ObjectNode) wanted);
        }
        if (FieldNames.hasOwnJson(type)) {
            return FREE_FORM.contains(type.getName())
                    ? actual -> contains(JsonText.tree(json.print((Message) actual)), wanted)
                    : json.parse(type, wanted.toString())::equals;
        }
        if (!wanted.isObject()) {
            throw Parsers.unexpected(wanted.toString(), "an object with fields of " + type.getFullName());
        }
        Predicate<Object> all = actual -> true;
        for (Map.Entry<String, JsonNode> entry : wanted.properties()) {
            Predicate<Message> field = field(FieldNames.find(type, entry.getKey()), entry.getValue());
            all = all.and(actual -> field.test((Message) actual));
        }
        return all;
    }

    /** The type's name alone can be checked without the type. */
    private Predicate<Object> any(Descriptor any, ObjectNode wanted) {
        ObjectNode fields = wanted.deepCopy();
        String url = fields.remove(JsonValues.TYPE_KEY).asText();
        Predicate<Object> named = actual -> url.equals(((Message) actual).getField(any.findFieldByNumber(1)));
        if (fields.isEmpty()) {
            return named;
        }
        Descriptor held = json.types().require(url);
        Predicate<Object> content = message(held, FieldNames.hasOwnJson(held) ? fields.path("value") : fields);
        return named.and(actual -> content.test(ProtoJson.decode(
                held, ((ByteString) ((Message) actual).getField(any.findFieldByNumber(2))).toByteArray())));
    }

    private Predicate<Message> field(FieldDescriptor field, JsonNode wanted) {
        if (!field.isRepeated()) {
            if (wanted.isNull()) {
                return actual -> !actual.hasField(field);
            }
            Predicate<Object> value = value(field, wanted);
            return actual -> (!field.hasPresence() || actual.hasField(field)) && value.test(actual.getField(field));
        }
        if (!wanted.isNull() && (field.isMapField() ? !wanted.isObject() : !wanted.isArray())) {
            throw Parsers.unexpected(
                    wanted.toString(), (field.isMapField() ? "an object" : "an array") + " for " + field.getJsonName());
        }
        if (wanted.isEmpty()) {
            return actual -> actual.getRepeatedFieldCount(field) == 0;
        }
        List<Predicate<Object>> elements = new ArrayList<>();
        if (field.isMapField()) {
            wanted.properties().forEach(entry -> elements.add(mapEntry(field.getMessageType(), entry)));
        } else {
            wanted.forEach(element -> elements.add(value(field, element)));
        }
        return actual -> elements.stream()
                .allMatch(element -> ((List<?>) actual.getField(field)).stream().anyMatch(element));
    }

    private Predicate<Object> mapEntry(Descriptor type, Map.Entry<String, JsonNode> wanted) {
        FieldDescriptor keyField = type.findFieldByNumber(1);
        FieldDescriptor valueField = type.findFieldByNumber(2);
        Predicate<Object> key = value(keyField, JsonText.MAPPER.getNodeFactory().textNode(wanted.getKey()));
        Predicate<Object> value = value(valueField, wanted.getValue());
        return entry ->
                key.test(((Message) entry).getField(keyField)) && value.test(((Message) entry).getField(valueField));
    }

    private Predicate<Object> value(FieldDescriptor field, JsonNode wanted) {
        if (field.getJavaType() == FieldDescriptor.JavaType.MESSAGE) {
            return message(field.getMessageType(), wanted);
        }
        Message parsed = json.parse(
                field.getContainingType(), JsonText.alone(field, wanted).toString());
        return (field.isRepeated() ? parsed.getRepeatedField(field, 0) : parsed.getField(field))::equals;
    }

    /** The same rules for JSON that no schema describes. */
    private static boolean contains(JsonNode actual, JsonNode wanted) {
        if (wanted.isObject()) {
            return actual.isObject()
                    && wanted.properties().stream()
                            .allMatch(entry -> contains(actual.path(entry.getKey()), entry.getValue()));
        }
        if (wanted.isArray()) {
            return actual.isArray()
                    && wanted.isEmpty() == actual.isEmpty()
                    && elements(wanted).allMatch(element -> elements(actual).anyMatch(each -> contains(each, element)));
        }
        if (wanted.isNumber()) {
            return NumberUtils.isCreatable(actual.asText()) && actual.asDouble(Double.NaN) == wanted.asDouble();
        }
        return wanted.equals(actual) || (wanted.isNull() && actual.isMissingNode());
    }

    private static Stream<JsonNode> elements(JsonNode array) {
        return StreamSupport.stream(array.spliterator(), false);
    }
}
