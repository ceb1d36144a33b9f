package dev.proofload.grpc.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import dev.proofload.settings.BadInputException;
import java.util.Map;

/** Visits the single values in a message's JSON, each with its field. What has the wrong shape is passed over. */
record JsonValues(MessageTypes types, Visitor visitor) {
    static final String TYPE_KEY = "@type";

    interface Visitor {
        /** Gives the value or its replacement. The path reads like {@code items[0].name}, and is empty at the top. */
        JsonNode visit(FieldDescriptor field, JsonNode value, String path);
    }

    static boolean isAny(Descriptor type) {
        return type.getFullName().equals("google.protobuf.Any");
    }

    /** Changes the tree in place. Throws {@link BadInputException} for an unknown field, or type of an Any. */
    JsonNode message(Descriptor type, JsonNode json, String path) {
        if (type.getFile().getName().equals("google/protobuf/wrappers.proto")) {
            return visitor.visit(type.findFieldByNumber(1), json, path);
        }
        if (json instanceof ObjectNode object && isAny(type) && object.has(TYPE_KEY)) {
            any(object, path);
        } else if (json instanceof ObjectNode object && !FieldNames.hasOwnJson(type)) {
            object.properties().forEach(entry -> field(type, entry, path));
        }
        return json;
    }

    private void any(ObjectNode json, String path) {
        Descriptor held = types.require(json.path(TYPE_KEY).asText());
        for (Map.Entry<String, JsonNode> entry : json.properties()) {
            if (!FieldNames.hasOwnJson(held) && !entry.getKey().equals(TYPE_KEY)) {
                field(held, entry, path);
            } else if (entry.getKey().equals("value")) {
                entry.setValue(message(held, entry.getValue(), child(path, "value")));
            }
        }
    }

    private void field(Descriptor type, Map.Entry<String, JsonNode> entry, String parent) {
        FieldDescriptor field = FieldNames.find(type, entry.getKey());
        String path = child(parent, entry.getKey());
        if (field.isMapField()) {
            FieldDescriptor held = field.getMessageType().findFieldByNumber(2);
            for (Map.Entry<String, JsonNode> each : entry.getValue().properties()) {
                each.setValue(value(held, each.getValue(), child(path, each.getKey())));
            }
        } else if (!field.isRepeated()) {
            entry.setValue(value(field, entry.getValue(), path));
        } else if (entry.getValue() instanceof ArrayNode array) {
            for (int index = 0; index < array.size(); index++) {
                array.set(index, value(field, array.get(index), path + "[" + index + "]"));
            }
        }
    }

    private JsonNode value(FieldDescriptor field, JsonNode json, String path) {
        boolean nested = field.getJavaType() == FieldDescriptor.JavaType.MESSAGE;
        JsonNode inner = nested ? message(field.getMessageType(), json, path) : json;
        return !nested || FieldNames.hasOwnJson(field.getMessageType()) ? visitor.visit(field, inner, path) : inner;
    }

    private static String child(String path, String key) {
        return path.isEmpty() ? key : path + "." + key;
    }
}
