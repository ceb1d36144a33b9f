package dev.proofload.expect;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.ExecutionContext;
import com.networknt.schema.OutputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaException;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.dialect.DefaultDialectRegistry;
import com.networknt.schema.dialect.Dialect;
import com.networknt.schema.dialect.Dialects;
import com.networknt.schema.keyword.AnnotationKeyword;
import com.networknt.schema.path.PathType;
import com.networknt.schema.regex.RegularExpression;
import com.networknt.schema.regex.RegularExpressions;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.template.JsonTemplate;
import dev.proofload.settings.template.TextTemplate;
import dev.proofload.settings.template.Variables;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** The body is valid by a JSON Schema. Making one reads files and takes milliseconds, so share it; any thread may use it. */
public final class SchemaCheck implements Check {
    private static final int MOST_SHOWN = 3;
    /** JavaScript takes a brace that starts no quantifier for itself, and Java refuses it. */
    private static final Pattern LONE_BRACE = Pattern.compile("(?<!\\\\[pPux]?)\\{(?!\\d+(,\\d*)?})");

    private static final JsonSelector WHOLE = JsonSelector.of("$");
    private static final SchemaRegistryConfig CONFIG = SchemaRegistryConfig.builder()
            .locale(Locale.ENGLISH)
            .pathType(PathType.JSON_PATH)
            .preloadSchema(false)
            .losslessNarrowing(true)
            .regularExpressionFactory(SchemaCheck::regex)
            .build();
    /** The library would log a warning for each of an OpenAPI file's own keys. */
    private static final List<Dialect> DIALECTS = Stream.of(
                    Dialects.getDraft202012(), Dialects.getOpenApi30(), Dialects.getOpenApi31())
            .map(dialect -> Dialect.builder(dialect)
                    .unknownKeywordFactory((name, context) -> new AnnotationKeyword(name))
                    .build())
            .toList();

    private final String description;
    private final SchemaFiles files = new SchemaFiles();
    private final Schema schema;

    /**
     * Throws {@link BadInputException}.
     *
     * @param source a schema, or a file's name and perhaps a {@code #} and a pointer into it
     * @param folder what names of files are relative to
     */
    public SchemaCheck(String source, Path folder) {
        boolean inline = isInline(source);
        description = inline ? "schema" : "schema " + source.strip();
        JsonNode root = inline ? JsonTemplate.read(source) : referenceTo(source.strip(), folder);
        try {
            schema = registry(files, DIALECTS.get(0).getId())
                    .getSchema(
                            SchemaLocation.of(
                                    folder.resolve("inline-schema").toUri().toString()),
                            root);
            schema.initializeValidators();
        } catch (SchemaException | IllegalArgumentException | StackOverflowError e) {
            throw unusable(description, e);
        }
    }

    public static boolean isInline(String source) {
        return source.stripLeading().startsWith("{");
    }

    /** The files that it has read, with those that they refer to. */
    public Set<Path> files() {
        return files.read();
    }

    @Override
    public Optional<String> failure(ParsedReply reply, Variables variables) {
        JsonNode body = reply.json(WHOLE);
        if (body.isMissingNode()) {
            return reply.notJson();
        }
        List<com.networknt.schema.Error> errors;
        try {
            errors = schema.validate(body);
            errors = errors.isEmpty() || !lacksOnlyWriteOnly(body) ? errors : List.of();
        } catch (SchemaException | StackOverflowError e) {
            throw unusable(description, e);
        }
        if (errors.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(errors.stream()
                .limit(MOST_SHOWN)
                .map(error -> error.getInstanceLocation() + ": " + error.getMessage() + ", found "
                        + reply.shown(error.getInstanceLocation(), String.valueOf(error.getInstanceNode())))
                .collect(Collectors.joining(
                        "; ",
                        "The body breaks the " + description + ". ",
                        errors.size() > MOST_SHOWN ? "; and " + (errors.size() - MOST_SHOWN) + " more." : ".")));
    }

    @Override
    public Optional<JsonSelector> jsonPath() {
        return Optional.of(WHOLE);
    }

    @Override
    public String toString() {
        return description;
    }

    static SchemaRegistry registry(SchemaFiles files, String dialect) {
        return SchemaRegistry.builder()
                .defaultDialectId(dialect)
                .dialectRegistry(new DefaultDialectRegistry(DIALECTS))
                .schemaRegistryConfig(CONFIG)
                .nodeReader(files)
                .resourceLoaders(loaders -> loaders.add(files))
                .build();
    }

    /** A property that is {@code writeOnly}, such as a password, is required of requests only. */
    private boolean lacksOnlyWriteOnly(JsonNode body) {
        ExecutionContext context = schema.createExecutionContext();
        context.executionConfig(config -> config.writeOnly(true));
        return schema.validate(context, body, OutputFormat.DEFAULT).isEmpty();
    }

    private static JsonNode referenceTo(String source, Path folder) {
        String file = StringUtils.substringBefore(source, "#");
        if (file.matches("(?i)https?://.*")) {
            throw SchemaFiles.notFetched(file);
        }
        return JsonTemplate.JSON
                .createObjectNode()
                .put("$ref", folder.resolve(file).toUri() + source.substring(file.length()));
    }

    private static RegularExpression regex(String text) {
        String inJava = RegularExpressions.replaceLongformCharacterProperties(
                RegularExpressions.replaceDollarAnchors(LONE_BRACE.matcher(text).replaceAll("\\\\{")));
        return new BoundedRegex(TextTemplate.of(TextTemplate.escape(inJava)))::isIn;
    }

    static BadInputException unusable(String description, Throwable failure) {
        BadInputException ours = ExceptionUtils.throwableOfType(failure, BadInputException.class);
        String reason =
                failure instanceof StackOverflowError ? "it refers to itself without end." : failure.getMessage();
        return ours != null
                ? ours
                : new BadInputException("the " + description + " cannot be used: " + reason, failure);
    }
}
