package dev.proofload.stores.read;

import dev.proofload.expect.JsonSelector;
import dev.proofload.net.tls.TlsFields;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.HttpText;
import dev.proofload.settings.Parsers;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A participant's settings. Their keys are the same in a plan and in a participants file. */
public final class ParticipantFields {
    /** {@code toString()} is the name in a plan. */
    public enum Type {
        HTTP,
        GRPC,
        JDBC,
        GROOVY;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static final String PG_PREPARED = "pg_prepared_xacts";
    static final String XA = "xa";

    private static final String REPLY = "What it holds";
    private static final String NO_REPLY = "Writes that got no id";
    private static final String CONNECTION = "Connection";
    private static final List<Type> JSON_TYPES = List.of(Type.HTTP, Type.GRPC);
    private static final List<Type> QUERIED = List.of(Type.HTTP, Type.GRPC, Type.JDBC);

    public static final Field<Type> TYPE =
            Field.choice("type", "Read over", "How the participant is read.", Type.HTTP, List.of(Type.values()));
    public static final Field<String> URL = Field.text(
                    "url",
                    "Address",
                    "An HTTP URL, a gRPC host:port or a JDBC URL. With {id} or {value} here or in the query, each write"
                            + " is looked up; with {ids}, a batch of writes; with none, the reply lists them all.",
                    "")
            .shownWhen(TYPE, QUERIED);
    public static final Field<String> METHOD =
            only(Type.GRPC, "method", "Method", "The unary or server-streaming method, as package.Service/Method.");
    public static final Field<String> PROTO = only(
                    Type.GRPC, "proto", "Proto file", "The service's .proto file. Blank asks the server by reflection.")
            .editedAs(Field.Editor.FILE);
    public static final Field<String> IMPORT_PATH =
            only(Type.GRPC, "importPath", "Import path", "Where the .proto file's imports are.");
    public static final Field<String> QUERY = Field.text(
                    "query",
                    "Query",
                    "The gRPC request as JSON, the SQL, or a JSON body that makes the HTTP request a POST. SQL selects"
                            + " the value for a look-up, and otherwise the key and then the value.",
                    "")
            .editedAs(Field.Editor.LINES)
            .shownWhen(TYPE, QUERIED);
    public static final Field<String> SCRIPT = only(
                    Type.GROOVY,
                    "script",
                    "Script",
                    "Gets id, value, reference, user, variables and a shared map. Returns what the store holds: null,"
                            + " a value, a list of values, or PREPARED. Several threads run it at once.")
            .editedAs(Field.Editor.LINES);
    public static final Field<Template> EXPECT = Field.of(
                    "expect",
                    "Expected value",
                    "What this participant should hold for a write. Blank checks presence only.",
                    "{value}",
                    Template::of)
            .under(REPLY);
    public static final Field<Optional<String>> ENTRIES_PATH = json(
            "entriesPath",
            "Entries at",
            "The path of the reply's list of entries, such as $.items. Blank takes any list in a listing, and the"
                    + " whole reply of a look-up.",
            JsonSelector::pointerTo);
    public static final Field<Optional<JsonSelector>> VALUE_PATH = json(
            "valuePath",
            "Value at",
            "The JSON path of the value within an entry. Blank looks for the value anywhere in it.",
            JsonSelector::of);
    public static final Field<Optional<JsonSelector>> KEY_PATH = json(
            "keyPath", "Key at", "The JSON path of the key within an entry of a listing or a batch.", JsonSelector::of);
    public static final Field<Template> KEY = Field.of(
                    "key",
                    "Key",
                    "What tells a write's entry in a listing or a batch: {value} where the store makes its own ids.",
                    "{id}",
                    Template::of)
            .under(REPLY)
            .shownWhen(TYPE, QUERIED);
    public static final Field<Optional<Pattern>> ABSENT_WHEN = json(
            "absentWhen",
            "Absent when",
            "A regular expression for an entry that does not count, such as \"found\":false. JSON has no spaces here.",
            Parsers::regex);
    public static final Field<Optional<Pattern>> PREPARED_WHEN = json(
            "preparedWhen",
            "Prepared when",
            "A regular expression for an entry that is prepared and not committed, such as \"state\":\"PREPARED\".",
            Parsers::regex);
    public static final Field<Boolean> COMPLETE = Field.flag(
                    "complete",
                    "Listing is complete",
                    "True vouches that a listing is never capped, so that whatever it lacks is missing.",
                    false)
            .under(REPLY)
            .shownWhen(TYPE, QUERIED);
    public static final Field<String> PREPARED = Field.choice(
                    "prepared",
                    "Prepared transactions",
                    "Where to find prepared transactions: PostgreSQL's view, or XA recovery.",
                    "none",
                    List.of("none", PG_PREPARED, XA))
            .under(REPLY)
            .shownWhen(TYPE, List.of(Type.JDBC));
    public static final Field<Template> TRANSACTION = Field.of(
                    "transaction",
                    "Transaction id contains",
                    "What ties a prepared transaction to its write.",
                    "{reference}",
                    Template::of)
            .under(REPLY)
            .shownWhen(TYPE, List.of(Type.JDBC));
    public static final Field<String> REFERENCE_QUERY = Field.text(
                    "referenceQuery",
                    "Query by reference",
                    "Takes the place of the URL, request or SQL for a write whose reply gave no id. It may name"
                            + " {reference} and {value}.",
                    "")
            .under(NO_REPLY)
            .shownWhen(TYPE, QUERIED);
    public static final Field<Optional<JsonSelector>> REFERENCE_PATH = json(
                    "referencePath",
                    "Reference at",
                    "The JSON path of the client's reference within an entry of a listing or a batch.",
                    JsonSelector::of)
            .under(NO_REPLY);
    public static final Field<List<HttpText.Header>> HEADERS = Field.of(
                    "headers", "Headers", "Name: value, one a line; for gRPC, its metadata.", "", HttpText::headers)
            .editedAs(Field.Editor.LINES)
            .under(CONNECTION)
            .shownWhen(TYPE, JSON_TYPES);
    public static final Field<String> USER =
            only(Type.JDBC, "user", "User", "The database's user.").under(CONNECTION);
    public static final Field<String> PASSWORD = only(
                    Type.JDBC, "password", "Password", "That user's password. Give it as a parameter.")
            .under(CONNECTION);
    public static final Field<String> XA_DATA_SOURCE =
            only(Type.JDBC, "xaDataSource", "XA data source", Jdbc.XA_HELP).under(CONNECTION);
    public static final Field<Duration> TIMEOUT = Field.of(
                    "timeout", "Timeout (ms)", "Milliseconds that one read may take.", "30000", Parsers.millis(1))
            .following("timeout")
            .under(CONNECTION);

    public static final Field<Boolean> TLS = Field.flag("tls", "Use TLS", "Calls the gRPC server over TLS.", false)
            .under(CONNECTION)
            .shownWhen(TYPE, List.of(Type.GRPC));

    public static final Field<String> SERVER_NAME = only(
                    Type.GRPC,
                    "grpcServerName",
                    "Server name",
                    "The name to ask for and to find in the certificate, when it is not the address's host.")
            .under(CONNECTION);

    public static final Form FORM = new Form(
            "Participant",
            "One store that takes part in a write, read directly. An Atomic Commit Assertion checks every participant"
                    + " in its sampler's scope.",
            Stream.<Field<?>>concat(
                            Stream.of(
                                    TYPE,
                                    URL,
                                    METHOD,
                                    PROTO,
                                    IMPORT_PATH,
                                    QUERY,
                                    SCRIPT,
                                    EXPECT,
                                    ENTRIES_PATH,
                                    VALUE_PATH,
                                    KEY_PATH,
                                    KEY,
                                    ABSENT_WHEN,
                                    PREPARED_WHEN,
                                    COMPLETE,
                                    PREPARED,
                                    TRANSACTION,
                                    REFERENCE_QUERY,
                                    REFERENCE_PATH,
                                    HEADERS,
                                    USER,
                                    PASSWORD,
                                    XA_DATA_SOURCE,
                                    TIMEOUT,
                                    TLS,
                                    SERVER_NAME),
                            TlsFields.ALL.stream().map(field -> field.shownWhen(TYPE, JSON_TYPES)))
                    .toList());

    private ParticipantFields() {}

    private static Field<String> only(Type type, String key, String label, String help) {
        return Field.text(key, label, help, "").shownWhen(TYPE, List.of(type));
    }

    private static <T> Field<Optional<T>> json(String key, String label, String help, Function<String, T> parser) {
        return Field.of(key, label, help, "", Parsers.optional(parser))
                .under(REPLY)
                .shownWhen(TYPE, JSON_TYPES);
    }
}
