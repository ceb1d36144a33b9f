package dev.proofload.grpc.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.FieldDescriptor;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.function.Consumer;

/** Turns {@code {"text": "..."}} in a bytes field into the Base64 that proto JSON has there. For one message. */
final class BytesValues implements JsonValues.Visitor {
    static final String TEXT_KEY = "text";
    static final String HOW_TO_SEND_TEXT = "To send text as UTF-8, write {\"text\": \"...\"} in place of the string.";

    private final Consumer<FieldDescriptor> maybeText;
    private boolean changed;

    /** {@code maybeText} is told of each field whose Base64 may have been meant as text. */
    BytesValues(Consumer<FieldDescriptor> maybeText) {
        this.maybeText = maybeText;
    }

    boolean changedAny() {
        return changed;
    }

    @Override
    public JsonNode visit(FieldDescriptor field, JsonNode value, String path) {
        if (field.getType() != FieldDescriptor.Type.BYTES) {
            return value;
        }
        JsonNode text = value.path(TEXT_KEY);
        if (value.size() == 1 && text.isTextual()) {
            changed = true;
            return TextNode.valueOf(
                    Base64.getEncoder().encodeToString(text.asText().getBytes(StandardCharsets.UTF_8)));
        }
        if (value.isValueNode() && !value.isNull() && isBase64ByChance(value.asText())) {
            maybeText.accept(field);
        }
        return value;
    }

    /** Most words and ids are valid Base64 too, but they have no padding, and do not decode to text. */
    private static boolean isBase64ByChance(String value) {
        if (value.endsWith("=")) {
            return false;
        }
        try {
            ByteString bytes = ByteString.copyFrom(
                    Base64.getDecoder().decode(value.replace('-', '+').replace('_', '/')));
            return value.length() % 4 != 0 || !bytes.isValidUtf8();
        } catch (IllegalArgumentException refusedWhenParsed) {
            return false;
        }
    }
}
