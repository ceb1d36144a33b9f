package dev.proofload.grpc.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.OneofDescriptor;
import java.util.List;
import java.util.stream.Stream;

/** A valid request to fill in: every field, the first of each oneof, and one element in each list and map. */
final class Skeleton {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final int DEEPEST = 4;

    private Skeleton() {}

    static String of(Descriptor type, boolean streamed) {
        JsonNode message = message(type, List.of());
        return (streamed ? NODES.arrayNode().add(message) : message)
                .toPrettyString()
                .replace("\" : ", "\": ");
    }

    private static JsonNode message(Descriptor type, List<Descriptor> within) {
        if (FieldNames.hasOwnJson(type)) {
            return switch (type.getName()) {
                case "Timestamp" -> NODES.textNode("1970-01-01T00:00:00Z");
                case "Duration" -> NODES.textNode("0s");
                case "FieldMask", "Value" -> NODES.textNode("");
                case "ListValue" -> NODES.arrayNode();
                case "Any", "Struct" -> NODES.objectNode();
                default -> value(type.findFieldByNumber(1), within);
            };
        }
        boolean onlyRequired = within.contains(type) || within.size() >= DEEPEST;
        List<Descriptor> path = Stream.concat(within.stream(), Stream.of(type)).toList();
        ObjectNode message = NODES.objectNode();
        for (FieldDescriptor field : type.getFields()) {
            OneofDescriptor oneof = field.getContainingOneof();
            boolean wanted = onlyRequired
                    ? field.isRequired() && within.size() < 2 * DEEPEST
                    : oneof == null || oneof.getField(0).equals(field);
            if (wanted) {
                message.set(field.getJsonName(), field(field, path));
            }
        }
        return message;
    }

    private static JsonNode field(FieldDescriptor field, List<Descriptor> within) {
        if (field.isMapField()) {
            String key =
                    value(field.getMessageType().findFieldByNumber(1), within).asText();
            return NODES.objectNode()
                    .set(
                            key.isEmpty() ? "key" : key,
                            value(field.getMessageType().findFieldByNumber(2), within));
        }
        return field.isRepeated() ? NODES.arrayNode().add(value(field, within)) : value(field, within);
    }

    private static JsonNode value(FieldDescriptor field, List<Descriptor> within) {
        return switch (field.getJavaType()) {
            case INT -> NODES.numberNode(0);
            case LONG -> NODES.textNode("0");
            case FLOAT, DOUBLE -> NODES.numberNode(0.0);
            case BOOLEAN -> NODES.booleanNode(false);
            case STRING -> NODES.textNode("");
            case BYTE_STRING -> NODES.objectNode().put(BytesValues.TEXT_KEY, "");
            case ENUM -> NODES.textNode(field.getEnumType().getValues().get(0).getName());
            case MESSAGE -> message(field.getMessageType(), within);
        };
    }
}
