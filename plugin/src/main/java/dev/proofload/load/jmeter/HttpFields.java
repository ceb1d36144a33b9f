package dev.proofload.load.jmeter;

import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.HttpText;
import dev.proofload.settings.Parsers;
import java.net.URL;
import java.util.List;

/** The fields of the Proofload HTTP Request. */
final class HttpFields {
    static final Field<String> METHOD = Field.choice(
            "method",
            "Method",
            "The request's method.",
            "GET",
            List.of("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"));
    static final Field<URL> ADDRESS = Field.of(
            "url",
            "URL",
            "The whole URL. Spaces and other characters in its path and query are escaped as a browser would.",
            "",
            HttpText::url);
    static final Field<List<HttpText.Header>> HEADERS = Field.of(
                    "headers",
                    "Headers",
                    "Name: value, one a line. They win over a Header Manager's.",
                    "",
                    HttpText::headers)
            .editedAs(Field.Editor.LINES);
    static final Field<String> BODY =
            Field.text("body", "Body", "Sent as it stands, in UTF-8.", "").editedAs(Field.Editor.LINES);
    static final Field<List<HttpText.Header>> CONTENT_TYPE = Field.of(
            "contentType",
            "Content type",
            "The body's type, unless a header gives it.",
            "application/json",
            type -> type.isBlank() ? List.of() : HttpText.headers("Content-Type: " + type));
    static final Field<List<Integer>> EXPECT_STATUS = Field.of(
                    "expectStatus",
                    "Status",
                    "The status codes that are right, such as 200,302. Blank means any from 200 to 299.",
                    "",
                    Parsers.list(Parsers.integer(100, 599)))
            .under("Expected reply");
    static final Field<String> EXPECT = Field.text(
                    "expect", "Body contains", "Plain text that the reply's body must contain.", "")
            .under("Expected reply");
    static final Field<List<HttpText.Header>> EXPECT_HEADERS = Field.of(
                    "expectHeaders",
                    "Has headers",
                    "Name: value, one a line. A value that ends in * needs only start that way.",
                    "",
                    HttpText::headers)
            .editedAs(Field.Editor.LINES)
            .under("Expected reply");

    static final Form FORM = Form.of(
            "Proofload HTTP Request",
            "Sends exactly one request and checks its reply. It follows no redirect, and its timeout covers the whole"
                    + " exchange. JMeter's Cookie, Header and Authorization Managers apply.",
            METHOD,
            ADDRESS,
            HEADERS,
            BODY,
            CONTENT_TYPE,
            EXPECT_STATUS,
            EXPECT,
            EXPECT_HEADERS,
            CommonParameters.TIMEOUT.under("Expected reply"));

    private HttpFields() {}
}
