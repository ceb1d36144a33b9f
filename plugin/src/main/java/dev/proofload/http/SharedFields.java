package dev.proofload.http;

import dev.proofload.net.ClientFields;
import dev.proofload.net.Headers;
import dev.proofload.net.client.WebClient;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.HttpText;
import dev.proofload.settings.Parsers;
import dev.proofload.settings.Settings;
import dev.proofload.settings.template.Variables;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The fields of the Proofload HTTP Defaults. Their parameters also reach a plan that lacks the element. */
public final class SharedFields {
    public static final Field<String> BASE = Field.of(
                    "base",
                    "Base URL",
                    "Stands before each URL that has no scheme, such as /notes. It may have a path.",
                    "",
                    SharedFields::base)
            .following("httpBase");
    public static final Field<HeadersTemplate> HEADERS = Field.<HeadersTemplate>of(
                    "headers",
                    "Headers",
                    "Name: value, one a line, for every request. A request's own win.",
                    "",
                    HeadersTemplate::of)
            .holding(Field.Structure.HEADERS)
            .asWritten()
            .editedAs(Field.Editor.LINES)
            .following("httpHeaders");
    public static final Field<Headers> COMPRESSION = Field.of(
                    "compression",
                    "Compression",
                    "What replies may be compressed with: none, all, or some of gzip, deflate, br and zstd.",
                    "none",
                    SharedFields::encodings)
            .offering(List.of("none", "all", "gzip"))
            .following("httpCompression");
    public static final Field<Boolean> KEEP_COOKIES = Field.flag(
                    "keepCookies",
                    "Keep cookies",
                    "Each user keeps the cookies that it is given, also without a Cookie Manager.",
                    true)
            .whenMissing("false")
            .following("keepCookies");

    public static final Form FORM = new Form(
            "Proofload HTTP Defaults",
            "Holds what the Proofload HTTP Requests and Vaadin Steps in its scope share. Of several, the nearest that"
                    + " changes a field wins, and their headers add up.",
            Stream.concat(Stream.of(BASE, HEADERS, COMPRESSION, KEEP_COOKIES), ClientFields.ALL.stream())
                    .toList());

    /** What one element adds to each request. */
    public record Values(String base, Headers headers, boolean keepCookies) {
        public static Values read(Settings fields, Variables variables) {
            return new Values(
                    fields.get(BASE),
                    fields.get(COMPRESSION).with(fields.get(HEADERS).fill(variables)),
                    fields.get(KEEP_COOKIES));
        }
    }

    private SharedFields() {}

    private static String base(String text) {
        if (text.isBlank()) {
            return "";
        }
        if (StringUtils.containsAny(text, '?', '#')) {
            throw Parsers.unexpected(text, "a URL with no query, such as http://shop.test:8080/api");
        }
        return HttpText.url(text).toString();
    }

    private static Headers encodings(String text) {
        String typed = text.strip();
        if (typed.isEmpty() || StringUtils.equalsAnyIgnoreCase(typed, "none", "false")) {
            return Headers.NONE;
        }
        return Headers.of(
                "Accept-Encoding",
                StringUtils.equalsAnyIgnoreCase(typed, "all", "true")
                        ? WebClient.ALL_ENCODINGS
                        : String.join(
                                ", ",
                                Parsers.list(Parsers.oneOf(List.of(WebClient.ALL_ENCODINGS.split(", ", -1))))
                                        .apply(typed)));
    }
}
