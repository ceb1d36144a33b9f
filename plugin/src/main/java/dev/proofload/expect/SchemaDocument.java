package dev.proofload.expect;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.ExecutionContext;
import com.networknt.schema.OutputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaException;
import com.networknt.schema.SchemaLocation;
import dev.proofload.settings.BadInputException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The schemas of one OpenAPI document in memory, read as {@link SchemaCheck} reads them. For one thread. */
public final class SchemaDocument {
    private static final SchemaLocation PLACE = SchemaLocation.of("urn:proofload:document");

    private final JsonNode document;
    private final Map<String, Schema> compiled = new HashMap<>();
    private @Nullable Schema root;

    public SchemaDocument(JsonNode document) {
        this.document = document;
    }

    /** Throws {@link BadInputException} unless a check can use the schema at this fragment of an address. */
    public void requireUsable(String fragment) {
        use(fragment, schema -> {
            schema.initializeValidators();
            return List.of();
        });
    }

    /**
     * What is wrong with a value in a request. Throws {@link BadInputException} for a schema that cannot be used.
     *
     * @param readOnly names that a request may lack, although they are required
     */
    public List<String> problemsInRequest(String fragment, JsonNode value, Set<String> readOnly) {
        return use(fragment, schema -> {
            ExecutionContext context = schema.createExecutionContext();
            context.executionConfig(config -> config.readOnly(true).formatAssertionsEnabled(true));
            return schema.validate(context, value, OutputFormat.DEFAULT).stream()
                    .filter(error -> !("required".equals(error.getKeyword()) && readOnly.contains(error.getProperty())))
                    .map(error -> error.getInstanceLocation() + ": " + error.getMessage())
                    .toList();
        });
    }

    private List<String> use(String fragment, Function<Schema, List<String>> work) {
        try {
            if (root == null) {
                root = SchemaCheck.registry(new SchemaFiles(), SchemaFiles.dialectOf(document))
                        .getSchema(PLACE, document);
            }
            Schema whole = root;
            return work.apply(
                    compiled.computeIfAbsent(fragment, at -> whole.getSubSchema(SchemaLocation.Fragment.of(at))));
        } catch (SchemaException
                | BadInputException
                | IllegalArgumentException
                | ArithmeticException
                | StackOverflowError e) {
            // The library takes a schema for loaded once it has begun, so one that refers to this one would pass.
            root = null;
            compiled.clear();
            throw SchemaCheck.unusable("schema", e);
        }
    }
}
