package dev.proofload.http;

import dev.proofload.expect.Check;
import dev.proofload.expect.CheckFields;
import dev.proofload.settings.Field;
import dev.proofload.settings.Settings;
import dev.proofload.settings.template.Pairs;
import dev.proofload.settings.template.TextTemplate;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A request as its fields give it, with its variables still to be filled in. Without {@code escapeVariables}, JMeter has
 * already put them into the URL, the headers and the body, and into the checks on headers and text. Immutable.
 */
public record RequestTemplate(
        String method, UrlTemplate url, List<Pairs.Pair> query, HeadersTemplate headers, BodyTemplate body) {
    private static final Field<TextTemplate> WRITTEN_URL =
            HttpFields.ADDRESS.parsedBy(TextTemplate::of).asWritten();
    private static final Field<TextTemplate> WRITTEN_BODY =
            HttpFields.BODY.parsedBy(TextTemplate::of).asWritten();
    private static final Field<HeadersTemplate> WRITTEN_HEADERS =
            HttpFields.HEADERS.<HeadersTemplate>parsedBy(HeadersTemplate::of).asWritten();
    private static final Field<List<Check>> WRITTEN_TEXT =
            HttpFields.EXPECT.parsedBy(CheckFields.TEXT::parse).asWritten();
    private static final List<Field<List<Check>>> ALWAYS_WRITTEN =
            List.of(CheckFields.REGEX, CheckFields.BODY, CheckFields.JSON, CheckFields.CSS);

    /** The reading of one of the form's fields under {@code escapeVariables}. */
    public static Field<?> escaped(Field<?> field) {
        return Stream.<Field<?>>of(WRITTEN_URL, WRITTEN_HEADERS, WRITTEN_BODY, WRITTEN_TEXT, CheckFields.HEADERS)
                .filter(written -> written.key().equals(field.key()))
                .findFirst()
                .orElse(field);
    }

    /** Files are found by {@code paths}, from the name that a field gives. */
    public static RequestTemplate read(Settings fields, Function<String, Path> paths) {
        boolean escapes = fields.get(HttpFields.ESCAPE_VARIABLES);
        return new RequestTemplate(
                fields.get(HttpFields.METHOD),
                new UrlTemplate(escapes ? fields.get(WRITTEN_URL) : TextTemplate.plain(fields.get(HttpFields.ADDRESS))),
                fields.get(HttpFields.QUERY),
                escapes ? fields.get(WRITTEN_HEADERS) : HeadersTemplate.of(fields.get(HttpFields.HEADERS)),
                new BodyTemplate(
                        fields,
                        escapes ? fields.get(WRITTEN_BODY) : TextTemplate.plain(fields.get(HttpFields.BODY)),
                        paths));
    }

    /** The checks on its reply, other than the status and a schema. */
    public static List<Check> checks(Settings fields) {
        boolean escapes = fields.get(HttpFields.ESCAPE_VARIABLES);
        List<Check> checks = new ArrayList<>(fields.get(escapes ? CheckFields.HEADERS : HttpFields.EXPECT_HEADERS));
        checks.addAll(fields.get(escapes ? WRITTEN_TEXT : HttpFields.EXPECT));
        ALWAYS_WRITTEN.forEach(field -> checks.addAll(fields.get(field)));
        return checks;
    }

    public boolean isConstant() {
        return url.isConstant()
                && query.stream().allMatch(Pairs.Pair::isConstant)
                && headers.isConstant()
                && body.isConstant();
    }
}
