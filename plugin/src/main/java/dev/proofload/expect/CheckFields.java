package dev.proofload.expect;

import dev.proofload.settings.Field;
import dev.proofload.settings.Field.Structure;
import dev.proofload.settings.HttpText;
import dev.proofload.settings.template.JsonTemplate;
import dev.proofload.settings.template.Pairs;
import dev.proofload.settings.template.TextTemplate;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** The fields with which any element checks a reply and keeps its values. */
public final class CheckFields {
    public static final String GROUP = "Expected reply";

    public static final Field<List<Check>> TEXT = Field.<List<Check>>of(
                    "expectText",
                    "Body contains",
                    "Plain text that the reply's body must contain.",
                    "",
                    text -> text.isEmpty() ? List.of() : List.of(BodyCheck.containing(TextTemplate.of(text))))
            .spelt("expect.text")
            .asWritten()
            .under(GROUP);
    public static final Field<List<Check>> HEADERS = lines(
            "Headers",
            "Has headers",
            "Name: value, one a line. A value that ends in * needs only start that way. A condition may stand in its place.",
            Structure.HEADERS,
            text -> Pairs.parseUnquoted(text).stream().map(HeaderCheck::of).toList());
    public static final Field<List<Check>> JSON = lines(
            "Json",
            "JSON",
            "A path and its value or condition on each line, such as $.title: ${title} or $.items: size > 0.",
            Structure.MAP_OF_JSON,
            text -> Pairs.parse(text).stream().map(JsonCheck::of).toList());
    public static final Field<List<Check>> CSS = lines(
            "Css",
            "HTML",
            "A CSS selector and its text or condition on each line, such as h1: Welcome or .error: absent.",
            Structure.MAP,
            text -> Pairs.parse(text).stream().map(CssCheck::of).toList());
    public static final Field<List<Check>> REGEX = lines(
            "Regex",
            "Body matches",
            "Regular expressions, one a line, each of which must be found in the body.",
            Structure.LINES,
            text -> Pairs.lines(text).stream().map(BodyCheck::matching).toList());
    public static final Field<List<Check>> BODY = lines(
            "Body",
            "Body conditions",
            "Conditions on the whole body, one a line, such as not contains Exception.",
            Structure.LINES,
            text -> Pairs.lines(text).stream().map(BodyCheck::satisfying).toList());
    /** Gives the source for a {@link SchemaCheck}. */
    public static final Field<TextTemplate> SCHEMA = lines(
            "Schema",
            "JSON Schema",
            "A schema, or a file with one, such as openapi.json#/components/schemas/Note.",
            Structure.JSON,
            text -> TextTemplate.of(
                    SchemaCheck.isInline(text) ? JsonTemplate.of(text).toString() : text.strip()));

    public static final Field<List<Keep>> KEEP = Field.of(
                    "keep",
                    "Keep",
                    "A variable and where its value is on each line, such as id: $.id or etag: header ETag. A missing value fails the step.",
                    "",
                    text -> Pairs.parse(text).stream().map(Keep::new).toList())
            .editedAs(Field.Editor.LINES)
            .holding(Structure.MAP)
            .asWritten()
            .under(GROUP);

    /** Those that give checks as they stand. */
    public static final List<Field<List<Check>>> CHECKS = List.of(HEADERS, TEXT, REGEX, BODY, JSON, CSS);

    private CheckFields() {}

    /** For a text in which variables have been filled in. */
    public static List<Check> containing(String plain) {
        return plain.isEmpty() ? List.of() : List.of(BodyCheck.containing(TextTemplate.plain(plain)));
    }

    /** For lines in which variables have been filled in. */
    public static List<Check> havingHeaders(String plain) {
        return HttpText.headers(plain).stream()
                .map(header -> HeaderCheck.of(
                        new Pairs.Pair(TextTemplate.plain(header.name()), TextTemplate.plain(header.value()))))
                .toList();
    }

    /** For a reply that has no headers. */
    public static List<Field<?>> forContent() {
        return List.of(TEXT, REGEX, BODY, JSON, CSS, SCHEMA, KEEP);
    }

    public static List<Field<?>> withHeaders() {
        return List.of(HEADERS, TEXT, REGEX, BODY, JSON, CSS, SCHEMA, KEEP);
    }

    private static <T> Field<T> lines(
            String name, String label, String help, Structure structure, Function<String, T> parser) {
        return Field.of("expect" + name, label, help, "", parser)
                .spelt("expect." + name.toLowerCase(Locale.ROOT))
                .editedAs(Field.Editor.LINES)
                .holding(structure)
                .asWritten()
                .under(GROUP);
    }
}
