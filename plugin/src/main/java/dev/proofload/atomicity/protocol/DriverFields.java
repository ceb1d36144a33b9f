package dev.proofload.atomicity.protocol;

import dev.proofload.atomicity.read.ReaderTrial;
import dev.proofload.net.tls.TlsFields;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import dev.proofload.stores.IdGenerator;
import dev.proofload.stores.read.Jdbc;
import dev.proofload.stores.read.ParticipantFields;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The fields of the 2PC Connection. Those that say where the participant is are the Participant's own. */
public final class DriverFields {
    private static final String GRPC = "Over gRPC";
    private static final String JDBC = "Over JDBC XA";

    public static final Field<String> GRPC_TARGET =
            line(GRPC, "grpcTarget", "Server", "The participant's host:port.", "");
    static final Field<String> PROTO = line(GRPC, "grpcProto", "Proto file", "Blank asks the server by reflection.", "")
            .editedAs(Field.Editor.FILE);
    static final Field<String> IMPORT_PATH = line(GRPC, "grpcImportPath", "Import path", "Where its imports are.", "");
    static final Field<String> SERVICE = line(GRPC, "grpcService", "Service", "As package.Service.", "");
    static final Field<String> PREPARE_METHOD =
            line(GRPC, "prepareMethod", "Prepare method", "Asks for a vote.", "Prepare");
    static final Field<String> PREPARE_REQUEST = line(
                    GRPC,
                    "prepareRequest",
                    "Prepare request",
                    "JSON with {transaction}, and the write's {id}, {value} or {user}.",
                    "")
            .editedAs(Field.Editor.LINES);
    static final Field<String> COMMIT_METHOD =
            line(GRPC, "commitMethod", "Commit method", "Commits a transaction.", "Commit");
    static final Field<String> ABORT_METHOD =
            line(GRPC, "abortMethod", "Abort method", "Aborts a transaction.", "Abort");
    static final Field<String> DECISION_REQUEST =
            line(GRPC, "decisionRequest", "Commit and abort request", "JSON with {transaction}.", "");
    static final Field<Optional<Pattern>> NO = pattern(
                    "noWhen",
                    "A reply is no when",
                    "A regular expression for a reply that refuses under status OK. An error status is a no too.")
            .whenMissing(FirstDefaults.NO_WHEN);
    static final Field<String> READ_METHOD = line(
            GRPC,
            "readMethod",
            "Read method",
            "Shows committed writes, unless a Participant in scope says how to read.",
            "");
    static final Field<String> READ_REQUEST = line(
            GRPC, "readRequest", "Read request", "JSON; with {id} or {value} a look-up, otherwise a listing.", "{}");
    static final Field<Optional<Pattern>> ABSENT = pattern(
                    "absentWhen",
                    "A read found nothing when",
                    "A regular expression for a reply or an entry that does not count. JSON has no spaces here.")
            .whenMissing(FirstDefaults.ABSENT_WHEN);
    static final Field<String> METADATA =
            line(GRPC, "headers", "Metadata", "Name: value, one a line.", "").editedAs(Field.Editor.LINES);
    static final Field<Boolean> TLS =
            Field.flag("tls", "Use TLS", "Calls the server over TLS.", false).under(GRPC);
    static final Field<String> SERVER_NAME =
            line(GRPC, ParticipantFields.SERVER_NAME.key(), "Server name", ParticipantFields.SERVER_NAME.help(), "");

    public static final Field<String> JDBC_URL =
            line(JDBC, "jdbcUrl", "JDBC URL", "The database. Add its driver with --lib.", "");
    static final Field<String> USER = line(JDBC, "user", "User", "The database's user.", "");
    static final Field<String> PASSWORD =
            line(JDBC, "password", "Password", "That user's password. Give it as a parameter.", "");
    static final Field<String> XA_DATA_SOURCE = line(JDBC, "xaDataSource", "XA data source", Jdbc.XA_HELP, "");
    static final Field<String> WRITE_SQL =
            line(JDBC, "writeSql", "Write", "Inserts {id} and {value} into a table in which the id is unique.", "");
    static final Field<String> READ_SQL = line(JDBC, "readSql", "Read", "Selects the value of {id}.", "");

    public static final Field<IdGenerator.Format> ID_FORMAT = format("idFormat", "Ids");
    public static final Field<IdGenerator.Format> VALUE_FORMAT = format("valueFormat", "Values");

    public static final Form FORM = new Form(
            "2PC Connection",
            "The one participant that 2PC Steps drive. Give either a gRPC server or a JDBC URL.",
            Stream.<Field<?>>concat(
                            Stream.of(
                                    ID_FORMAT,
                                    VALUE_FORMAT,
                                    CommonParameters.TIMEOUT,
                                    ReaderTrial.MODE,
                                    GRPC_TARGET,
                                    PROTO,
                                    IMPORT_PATH,
                                    SERVICE,
                                    PREPARE_METHOD,
                                    PREPARE_REQUEST,
                                    COMMIT_METHOD,
                                    ABORT_METHOD,
                                    DECISION_REQUEST,
                                    NO,
                                    READ_METHOD,
                                    READ_REQUEST,
                                    ABSENT,
                                    METADATA,
                                    TLS,
                                    SERVER_NAME,
                                    JDBC_URL,
                                    USER,
                                    PASSWORD,
                                    XA_DATA_SOURCE,
                                    WRITE_SQL,
                                    READ_SQL),
                            TlsFields.ALL.stream())
                    .toList());

    private DriverFields() {}

    private static Field<String> line(String group, String key, String label, String help, String defaultText) {
        return Field.text(key, label, help, defaultText).under(group);
    }

    private static Field<Optional<Pattern>> pattern(String key, String label, String help) {
        return Field.of(key, label, help, "", Parsers.optional(Parsers::regex)).under(GRPC);
    }

    private static Field<IdGenerator.Format> format(String key, String label) {
        return Field.choice(
                key,
                label,
                "Their form, as in the Atomic Commit Assertion.",
                IdGenerator.Format.NUMBER,
                List.of(IdGenerator.Format.values()));
    }
}
