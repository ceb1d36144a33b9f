package dev.proofload.expect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.template.JsonTemplate;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Reads a schema or an OpenAPI file. Unlike a plan, such a file follows YAML's usual rules for numbers, flags and null. */
public final class SchemaText {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final int DEEPEST = 200;
    private static final int MOST_VALUES = 3_000_000;

    private int values;

    private SchemaText() {}

    /** Throws {@link BadInputException}. */
    public static JsonNode read(String text, boolean yaml) {
        if (!yaml) {
            return JsonTemplate.read(text);
        }
        LoadSettings settings = LoadSettings.builder()
                .setLabel("the file")
                .setSchema(new CoreSchema())
                .setCodePointLimit(Integer.MAX_VALUE)
                .setMaxAliasesForCollections(Integer.MAX_VALUE)
                .setBufferSize(1 << 16)
                .build();
        try {
            return new SchemaText().tree(new Load(settings).loadFromString(text), 0);
        } catch (YamlEngineException e) {
            throw new BadInputException("this is not YAML: " + e.getMessage(), e);
        } catch (StackOverflowError e) {
            throw tooLarge();
        }
    }

    private JsonNode tree(@Nullable Object value, int depth) {
        if (++values > MOST_VALUES || depth > DEEPEST) {
            throw tooLarge();
        }
        if (value instanceof Map<?, ?> map) {
            ObjectNode object = NODES.objectNode();
            map.forEach((key, inner) -> object.set(tree(key, depth + 1).asText(), tree(inner, depth + 1)));
            return object;
        }
        if (value instanceof Collection<?> items) {
            ArrayNode array = NODES.arrayNode();
            items.forEach(item -> array.add(tree(item, depth + 1)));
            return array;
        }
        if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            return JsonTemplate.read(number.toString());
        }
        if (value instanceof Boolean flag) {
            return NODES.booleanNode(flag);
        }
        return value == null ? NODES.nullNode() : NODES.textNode(value.toString());
    }

    private static BadInputException tooLarge() {
        return new BadInputException(
                "with its aliases written out, it has more than 3,000,000 values, or is nested more than " + DEEPEST
                        + " deep.");
    }
}
