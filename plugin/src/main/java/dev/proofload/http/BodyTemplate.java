package dev.proofload.http;

import dev.proofload.net.Headers;
import dev.proofload.net.MultipartBody;
import dev.proofload.net.RequestBody;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Settings;
import dev.proofload.settings.template.JsonTemplate;
import dev.proofload.settings.template.Pairs;
import dev.proofload.settings.template.TextTemplate;
import dev.proofload.settings.template.Variables;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A request's body, in whichever of the ways its fields give it. Immutable. */
public final class BodyTemplate {
    private static final String CONTENT_TYPE = "Content-Type";
    private static final Content NONE = new Content(RequestBody.NONE, "", Headers.NONE, "");

    /**
     * A body that is ready to be sent.
     *
     * @param usualType the header that it gets unless the request or its scope has one
     * @param ownType the type that its encoding dictates, or empty text
     */
    public record Content(RequestBody body, String shown, Headers usualType, String ownType) {
        /** A form's type wins over the scope's. The request's own header wins over that, but must name our boundary. */
        public Headers headersWith(Headers own) {
            String given = own.first(CONTENT_TYPE);
            int boundary = ownType.indexOf(';');
            if (ownType.isEmpty() || (given != null && boundary < 0)) {
                return own;
            }
            return own.with(
                    CONTENT_TYPE,
                    StringUtils.startsWithIgnoreCase(given, "multipart/")
                            ? StringUtils.substringBefore(given, ";") + ownType.substring(boundary)
                            : ownType);
        }
    }

    private final TextTemplate text;
    private final Optional<JsonTemplate> json;
    private final TextTemplate file;
    private final List<Pairs.Pair> parts;
    private final List<FilePart> files;
    private final boolean multipart;
    private final Headers type;
    private final Function<String, Path> paths;

    /** Throws {@link BadInputException} when the fields give two bodies. */
    public BodyTemplate(Settings fields, TextTemplate text, Function<String, Path> paths) {
        this.text = text;
        this.paths = paths;
        json = fields.get(HttpFields.JSON);
        file = fields.get(HttpFields.BODY_FILE);
        files = fields.get(HttpFields.FILES);
        List<Pairs.Pair> ofMultipart = fields.get(HttpFields.MULTIPART);
        parts = Stream.concat(fields.get(HttpFields.FORM_FIELDS).stream(), ofMultipart.stream())
                .toList();
        multipart = !ofMultipart.isEmpty() || !files.isEmpty();
        type = Headers.of(fields.get(HttpFields.CONTENT_TYPE));
        List<String> given = given();
        if (given.size() > 1) {
            throw new BadInputException(
                    "a request has one body, but this one has " + String.join(" and ", given) + ".");
        }
    }

    public boolean isConstant() {
        return text.isConstant()
                && json.map(JsonTemplate::isConstant).orElse(true)
                && file.isConstant()
                && parts.stream().allMatch(Pairs.Pair::isConstant)
                && files.stream().allMatch(FilePart::isConstant);
    }

    /** The paths of the files that it sends. */
    public List<TextTemplate> paths() {
        return file.marked().isEmpty() ? files.stream().map(FilePart::path).toList() : List.of(file);
    }

    /** Throws {@link BadInputException} for a file that cannot be read. */
    public RequestBody read(String name) {
        Path path = paths.apply(name);
        try {
            if (Files.isRegularFile(path) && Files.isReadable(path)) {
                return RequestBody.ofFile(path);
            }
        } catch (IOException e) {
            throw new BadInputException("cannot read " + path + ", which the request sends: " + e, e);
        }
        throw new BadInputException("there is no readable file " + path + " to send. A path is relative to the plan.");
    }

    public Content fill(Variables variables) {
        if (multipart) {
            return multipart(variables);
        }
        if (!parts.isEmpty()) {
            String form = parts.stream()
                    .map(part -> encoded(part.name(), variables) + "=" + encoded(part.value(), variables))
                    .collect(Collectors.joining("&"));
            return new Content(RequestBody.of(form), form, Headers.NONE, "application/x-www-form-urlencoded");
        }
        if (!file.marked().isEmpty()) {
            String name = file.fill(variables);
            RequestBody body = read(name);
            return new Content(body, "<" + name + ", " + body.length() + " bytes>", type, "");
        }
        String body = json.isPresent() ? json.get().fill(variables) : text.fill(variables);
        return body.isEmpty() ? NONE : new Content(RequestBody.of(body), body, type, "");
    }

    private List<String> given() {
        return Stream.of(
                        text.marked().isEmpty() ? "" : HttpFields.BODY.key(),
                        json.isEmpty() ? "" : HttpFields.JSON.key(),
                        file.marked().isEmpty() ? "" : HttpFields.BODY_FILE.key(),
                        multipart ? HttpFields.MULTIPART.key() : parts.isEmpty() ? "" : HttpFields.FORM_FIELDS.key())
                .filter(key -> !key.isEmpty())
                .toList();
    }

    private Content multipart(Variables variables) {
        MultipartBody form = new MultipartBody();
        parts.forEach(
                part -> form.field(part.name().fill(variables), part.value().fill(variables)));
        for (FilePart part : files) {
            String path = part.path().fill(variables);
            RequestBody content = read(path);
            String name = StringUtils.defaultIfEmpty(
                    part.fileName().fill(variables), paths.apply(path).toFile().getName());
            String ownType = part.type().fill(variables);
            form.file(
                    part.name().fill(variables),
                    name,
                    ownType.isEmpty() ? MultipartBody.typeOf(name) : ownType,
                    content);
        }
        return new Content(form.body(), form.toString(), Headers.NONE, form.contentType());
    }

    private static String encoded(TextTemplate text, Variables variables) {
        return URLEncoder.encode(text.fill(variables), StandardCharsets.UTF_8);
    }
}
