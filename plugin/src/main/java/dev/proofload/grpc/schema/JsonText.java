package dev.proofload.grpc.schema;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.protobuf.Descriptors.FieldDescriptor;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Parsers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Strict JSON. Protobuf's own reader would take a repeated key or text after the end in silence. */
final class JsonText {
    static final ObjectMapper MAPPER = new ObjectMapper()
            .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    private JsonText() {}

    /** The text of each value at the top; with {@code openArrays}, an array there stands for its elements. */
    static List<String> split(String text, boolean openArrays) {
        List<String> values = new ArrayList<>(1);
        try (JsonParser parser = MAPPER.createParser(text)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                boolean outerArray = token == JsonToken.END_ARRAY
                        || (openArrays
                                && token == JsonToken.START_ARRAY
                                && parser.getParsingContext().getParent().inRoot());
                if (!outerArray) {
                    int start = (int) parser.currentTokenLocation().getCharOffset();
                    values.add(
                            token.isScalarValue()
                                    ? MAPPER.readTree(parser).toString()
                                    : text.substring(
                                            start,
                                            (int) parser.skipChildren()
                                                            .currentTokenLocation()
                                                            .getCharOffset()
                                                    + 1));
                }
            }
        } catch (IOException e) {
            throw malformed(text, e);
        }
        return values;
    }

    static JsonNode tree(String text) {
        try {
            return MAPPER.reader()
                    .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(text);
        } catch (JsonProcessingException e) {
            throw malformed(text, e);
        }
    }

    /** A message that has only this one value of this field. */
    static JsonNode alone(FieldDescriptor field, JsonNode value) {
        return MAPPER.createObjectNode()
                .set(
                        field.getName(),
                        field.isRepeated() ? MAPPER.createArrayNode().add(value) : value);
    }

    private static BadInputException malformed(String text, IOException failure) {
        String reason = String.valueOf(failure.getMessage());
        if (failure instanceof JsonProcessingException json && json.getLocation() != null) {
            reason = "Line " + json.getLocation().getLineNr() + ", column "
                    + json.getLocation().getColumnNr() + ": "
                    + json.getOriginalMessage().replaceFirst(" \\((start marker|for \\w+ starting) at .*", "");
        }
        return new BadInputException(Parsers.unexpected(text, "JSON").getMessage() + " " + reason, failure);
    }
}
