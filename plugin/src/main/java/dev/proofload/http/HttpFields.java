package dev.proofload.http;

import dev.proofload.expect.Check;
import dev.proofload.expect.CheckFields;
import dev.proofload.expect.StatusCodes;
import dev.proofload.net.ClientFields;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.HttpText;
import dev.proofload.settings.Parsers;
import dev.proofload.settings.template.JsonTemplate;
import dev.proofload.settings.template.Pairs;
import dev.proofload.settings.template.TextTemplate;
import java.util.List;
import java.util.Optional;

/** The fields of the Proofload HTTP Request. */
public final class HttpFields {
    private static final String BODY_GROUP = "Body: text, JSON, a form or a file";

    public static final Field<String> ADDRESS = Field.text(
            "url",
            "URL",
            "The whole URL, or what follows the base of the Proofload HTTP Defaults. Spaces and other characters in its"
                    + " path and query are escaped as a browser would.",
            "");
    public static final Field<String> METHOD = Field.choice(
                    "method",
                    "Method",
                    "The request's method.",
                    "GET",
                    List.of("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"))
            .keyOf(ADDRESS);
    public static final Field<List<Pairs.Pair>> QUERY =
            pairs("query", "Query", "name: value, one a line. They are escaped, and added to the URL.");
    public static final Field<List<HttpText.Header>> HEADERS = Field.of(
                    "headers",
                    "Headers",
                    "Name: value, one a line. They win over a Header Manager's.",
                    "",
                    HttpText::headers)
            .editedAs(Field.Editor.LINES)
            .holding(Field.Structure.HEADERS);
    public static final Field<Boolean> FOLLOW_REDIRECTS = Field.flag(
            "followRedirects",
            "Follow redirects",
            "Follows up to 20 as a browser does, within one sample and one timeout, and checks the last reply.",
            false);
    public static final Field<Boolean> ESCAPE_VARIABLES = Field.flag(
                    "escapeVariables",
                    "Escape variables",
                    "A variable in the URL's path or query, or in a header, stays one piece of text. Otherwise it is put in as it stands.",
                    true)
            .whenMissing("false");

    public static final Field<String> BODY = Field.text("body", "Body", "Sent as it stands, in UTF-8.", "")
            .editedAs(Field.Editor.LINES)
            .under(BODY_GROUP);
    public static final Field<Optional<JsonTemplate>> JSON = Field.of(
                    "json",
                    "JSON body",
                    "A variable inside a string is escaped. One without quotes must hold a number or another JSON value.",
                    "",
                    Parsers.optional(JsonTemplate::of))
            .editedAs(Field.Editor.LINES)
            .holding(Field.Structure.JSON)
            .asWritten()
            .under(BODY_GROUP);
    public static final Field<List<Pairs.Pair>> FORM_FIELDS = pairs(
                    "form", "Form", "name: value, one a line, sent as a browser sends a form.")
            .under(BODY_GROUP);
    public static final Field<List<Pairs.Pair>> MULTIPART = pairs(
                    "multipart", "Multipart form", "name: value, one a line, sent as multipart/form-data.")
            .under(BODY_GROUP);
    public static final Field<List<FilePart>> FILES = pairs(
                    "files",
                    "Files in the form",
                    "name: path, one a line, and then perhaps ; type=image/png and ; filename=a.png. They make the form multipart.")
            .parsedBy(FilePart::parse)
            .under(BODY_GROUP);
    public static final Field<TextTemplate> BODY_FILE = Field.of(
                    "bodyFile",
                    "File",
                    "A file whose bytes are the body, relative to the plan.",
                    "",
                    text -> TextTemplate.of(text.strip()))
            .editedAs(Field.Editor.FILE)
            .asWritten()
            .under(BODY_GROUP);
    public static final Field<List<HttpText.Header>> CONTENT_TYPE = Field.<List<HttpText.Header>>of(
                    "contentType",
                    "Content type",
                    "The type of a text, JSON or a file, unless a header gives it.",
                    "application/json",
                    type -> type.isBlank() ? List.of() : HttpText.headers("Content-Type: " + type))
            .under(BODY_GROUP);
    public static final Field<StatusCodes> EXPECT_STATUS = Field.of(
                    "expectStatus",
                    "Status",
                    "The status codes that are right, such as 200,302 or 2xx,404. Blank means any from 200 to 299.",
                    "",
                    StatusCodes::of)
            .spelt("expect.status")
            .holding(Field.Structure.COMMAS)
            .under(CheckFields.GROUP);
    public static final Field<List<Check>> EXPECT = Field.of(
                    "expect", CheckFields.TEXT.label(), CheckFields.TEXT.help(), "", CheckFields::containing)
            .spelt("expect.text")
            .under(CheckFields.GROUP);
    public static final Field<List<Check>> EXPECT_HEADERS = Field.of(
                    "expectHeaders",
                    CheckFields.HEADERS.label(),
                    CheckFields.HEADERS.help(),
                    "",
                    CheckFields::havingHeaders)
            .editedAs(Field.Editor.LINES)
            .spelt("expect.headers")
            .holding(Field.Structure.HEADERS)
            .under(CheckFields.GROUP);

    public static final Form FORM = Form.of(
            "Proofload HTTP Request",
            "Sends one request and checks its reply. Its timeout covers the whole exchange. Proofload HTTP Defaults and JMeter's managers apply.",
            METHOD,
            ADDRESS,
            QUERY,
            HEADERS,
            FOLLOW_REDIRECTS,
            ESCAPE_VARIABLES,
            CommonParameters.TIMEOUT,
            BODY,
            JSON,
            FORM_FIELDS,
            MULTIPART,
            FILES,
            BODY_FILE,
            CONTENT_TYPE,
            EXPECT_STATUS,
            EXPECT,
            EXPECT_HEADERS,
            CheckFields.REGEX,
            CheckFields.BODY,
            CheckFields.JSON,
            CheckFields.CSS,
            CheckFields.SCHEMA,
            CheckFields.KEEP,
            ClientFields.VERIFY_CERTIFICATES);

    private HttpFields() {}

    private static Field<List<Pairs.Pair>> pairs(String key, String label, String help) {
        return Field.of(key, label, help, "", Pairs::parse)
                .editedAs(Field.Editor.LINES)
                .holding(Field.Structure.MAP)
                .asWritten();
    }
}
