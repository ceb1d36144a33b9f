package dev.proofload.grpc.jmeter;

import dev.proofload.grpc.CallSettings;
import dev.proofload.grpc.Endpoint;
import dev.proofload.grpc.MetadataText;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.net.tls.TlsFields;
import dev.proofload.net.tls.TlsSettings;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import dev.proofload.settings.Settings;
import io.grpc.Metadata;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The fields of a gRPC Connection, and what they stand for. */
final class GrpcConnectionFields {
    static final Field<Endpoint.Address> TARGET =
            Field.of("target", "Target", "The server, as HOST:PORT.", "localhost:50051", Endpoint.Address::parse);
    static final Field<List<String>> SCHEMA = paths(
                    "schema",
                    "Schema",
                    "A .proto file, a folder of them, or a descriptor set; several are split by commas. Empty asks the server's reflection.")
            .editedAs(Field.Editor.FILE);
    static final Field<List<String>> IMPORT_PATH = paths(
            "importPath",
            "Import paths",
            "Folders that imports are relative to, split by commas. The schema's own folder and Google's imports need none.");
    static final Field<Integer> CHANNELS = Field.of(
            "channels",
            "Shared channels",
            "How many connections all users share, taking turns by call. 0 gives each user its own.",
            "0",
            Parsers.integer(0, 10_000));
    static final Field<Metadata> METADATA = metadata("Sent with every call").under("Calls");
    static final Field<String> COMPRESSION = Field.choice(
                    "compression",
                    "Compression",
                    "Of requests. Responses in gzip are always understood.",
                    "none",
                    List.of("none", "gzip"))
            .under("Calls");
    static final Field<Integer> MAX_MESSAGE_SIZE = Field.of(
                    "maxMessageSize",
                    "Largest message (bytes)",
                    "A larger one, in either direction, fails the call.",
                    Integer.toString(CallSettings.USUAL_LARGEST_MESSAGE),
                    Parsers.integer(1, Integer.MAX_VALUE))
            .under("Calls");
    static final Field<String> TLS = Field.choice(
                    "tls",
                    "Use TLS",
                    "With auto, calls are in plaintext unless a certificate or Insecure is set.",
                    "auto",
                    List.of("auto", "true", "false"))
            .under("TLS");
    static final Field<String> AUTHORITY = Field.of(
                    "authority",
                    "Server name",
                    "The name to ask for and to find in the certificate, when it is not the target's host.",
                    "",
                    String::strip)
            .under("TLS");

    static final List<Field<?>> OF_TLS =
            Stream.concat(Stream.of(TLS, AUTHORITY), TlsFields.ALL.stream()).toList();
    static final List<Field<?>> OF_SERVER = Stream.concat(
                    Stream.of(TARGET, SCHEMA, IMPORT_PATH, CHANNELS), OF_TLS.stream())
            .toList();

    static final Form FORM = new Form(
            "gRPC Connection",
            "The server and schema of the gRPC samplers in its scope. For several servers, put each with its samplers under a controller.",
            Stream.of(
                            List.<Field<?>>of(
                                    TARGET, SCHEMA, IMPORT_PATH, CHANNELS, METADATA, COMPRESSION, MAX_MESSAGE_SIZE),
                            OF_TLS)
                    .flatMap(List::stream)
                    .toList());

    private GrpcConnectionFields() {}

    static Field<Metadata> metadata(String use) {
        return Field.of(
                        "metadata",
                        "Metadata",
                        use + ": one name: value a line. The value of a name that ends in -bin is Base64.",
                        "",
                        MetadataText::parse)
                .editedAs(Field.Editor.LINES);
    }

    static Endpoint endpoint(Settings settings) {
        TlsSettings tls = TlsSettings.read(settings, FieldValues::path);
        String choice = settings.get(TLS);
        boolean secure = choice.equals("auto") ? !tls.equals(TlsSettings.DEFAULT) : choice.equals("true");
        return new Endpoint(
                settings.get(TARGET), secure ? Optional.of(tls) : Optional.empty(), settings.get(AUTHORITY));
    }

    static List<Path> files(Settings settings, Field<List<String>> field) {
        return settings.get(field).stream().map(FieldValues::path).toList();
    }

    /** With the timeout that a sampler has when it names none. */
    static CallSettings callSettings(Settings settings) {
        return new CallSettings(
                settings.get(METADATA),
                CommonParameters.TIMEOUT.parse(CommonParameters.TIMEOUT.defaultText()),
                settings.get(COMPRESSION).equals("gzip"),
                settings.get(MAX_MESSAGE_SIZE));
    }

    private static Field<List<String>> paths(String key, String label, String help) {
        return Field.of(key, label, help, "", Parsers.list(Parsers.required("a path")));
    }
}
