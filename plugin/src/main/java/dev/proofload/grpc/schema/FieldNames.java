package dev.proofload.grpc.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Expressions;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the keys of some JSON that name no field, and says which names are nearest. */
final class FieldNames {
    private static final Set<String> OWN_JSON = Set.of(
            "google/protobuf/any.proto",
            "google/protobuf/duration.proto",
            "google/protobuf/field_mask.proto",
            "google/protobuf/struct.proto",
            "google/protobuf/timestamp.proto",
            "google/protobuf/wrappers.proto");
    /** A number, which is JSON both inside quotes and outside them. */
    private static final String UNKNOWN = "9090909";

    private FieldNames() {}

    /** Whether the type is written otherwise than as an object of its fields, as a timestamp is. */
    static boolean hasOwnJson(Descriptor type) {
        return OWN_JSON.contains(type.getFile().getName());
    }

    static FieldDescriptor find(Descriptor type, String key) {
        for (FieldDescriptor field : type.getFields()) {
            if (field.getJsonName().equals(key) || field.getName().equals(key)) {
                return field;
            }
        }
        List<String> names =
                type.getFields().stream().map(FieldDescriptor::getJsonName).toList();
        throw new BadInputException(type.getFullName() + " has no field \"" + key + "\". "
                + (names.isEmpty() ? "It has none at all." : Schema.nearest(key, names)));
    }

    /** For text with {@code ${...}} in it. If that is not JSON until its variables are filled in, nothing is checked. */
    static void checkTemplate(Descriptor type, String template) {
        String text = template;
        while (Expressions.INNERMOST.matcher(text).find()) {
            text = Expressions.INNERMOST.matcher(text).replaceAll(UNKNOWN);
        }
        List<String> messages;
        try {
            messages = JsonText.split(text, true);
        } catch (BadInputException e) {
            return;
        }
        messages.forEach(message -> check(type, JsonText.tree(message)));
    }

    static void check(Descriptor type, JsonNode message) {
        if (hasOwnJson(type)) {
            return;
        }
        for (Map.Entry<String, JsonNode> entry : message.properties()) {
            if (!entry.getKey().contains(UNKNOWN)) {
                FieldDescriptor field = find(type, entry.getKey());
                FieldDescriptor held =
                        field.isMapField() ? field.getMessageType().findFieldByNumber(2) : field;
                if (held.getJavaType() == FieldDescriptor.JavaType.MESSAGE) {
                    Iterable<JsonNode> values = field.isRepeated() ? entry.getValue() : List.of(entry.getValue());
                    values.forEach(value -> check(held.getMessageType(), value));
                }
            }
        }
    }
}
