package dev.proofload.grpc.jmeter;

import dev.proofload.grpc.CallSettings;
import dev.proofload.grpc.GrpcSection;
import dev.proofload.grpc.GrpcWarmStart;
import dev.proofload.grpc.MetadataText;
import dev.proofload.grpc.SharedResources;
import dev.proofload.grpc.schema.Schema;
import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.element.FormConfig;
import dev.proofload.jmeter.element.PerUser;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.jmeter.element.VariableField;
import dev.proofload.net.tls.TlsWarmStart;
import dev.proofload.run.Run;
import dev.proofload.run.generator.WarmStart;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Settings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.jmeter.testelement.TestElement;

/** A server and its schema. Each user's copy holds that user's {@link Client}, from its first call on. */
public final class GrpcConnection extends FormConfig {
    private static final long serialVersionUID = 1L;

    private final transient PerUser<Client> client =
            perUser(() -> new Client(CurrentRun.current(), this), Client::close);

    @Override
    public Form form() {
        return GrpcConnectionFields.FORM;
    }

    @Override
    public void check(Run run) {
        maskMetadata(run, this);
        fields().checkKnown(form());
        if (areKnown(GrpcConnectionFields.OF_SERVER)) {
            // This reads the certificates and connects to nothing.
            try {
                SharedResources.of(run)
                        .open(GrpcConnectionFields.endpoint(FieldValues.of(this)))
                        .close();
            } catch (BadInputException e) {
                throw e.at('"' + getName() + '"');
            }
        }
    }

    @Override
    public void makeClientReady(Run run) {
        WarmStart.of(run).add("gRPC", GrpcWarmStart::run);
        if (!areKnown(GrpcConnectionFields.OF_SERVER)
                || GrpcConnectionFields.endpoint(fields()).tls().isPresent()) {
            WarmStart.of(run).add("TLS", TlsWarmStart::run);
        }
    }

    /** A token among the metadata would otherwise show wherever the report lists the parameters. */
    static void maskMetadata(Run run, TestElement element) {
        VariableField.example(element, GrpcConnectionFields.METADATA)
                .ifPresent(text -> MetadataText.secretsIn(text).forEach(run.secrets()::add));
    }

    /** Empty when it depends on a user's variables. */
    Optional<Schema> schemaAtStart(Run run, Duration timeout) {
        Settings fields = FieldValues.of(this);
        if (!StartValues.areKnown(this, GrpcConnectionFields.SCHEMA, GrpcConnectionFields.IMPORT_PATH)) {
            return Optional.empty();
        }
        if (!fields.get(GrpcConnectionFields.SCHEMA).isEmpty()) {
            return Optional.of(schema(run, fields, CallSettings.within(timeout)));
        }
        if (!areKnown(GrpcConnectionFields.OF_SERVER)
                || !StartValues.areKnown(
                        this, GrpcConnectionFields.COMPRESSION, GrpcConnectionFields.MAX_MESSAGE_SIZE)) {
            return Optional.empty();
        }
        // A sampler may be prepared before its connection.
        VariableField.compile(this, form());
        return VariableField.example(this, GrpcConnectionFields.METADATA)
                .map(metadata -> Settings.of(
                        field -> field.equals(GrpcConnectionFields.METADATA) ? metadata : FieldValues.text(this, field),
                        field -> FieldValues.place(this, field)))
                .map(calls -> schema(
                        run, fields, GrpcConnectionFields.callSettings(calls).withTimeout(timeout)));
    }

    Schema schema(Run run, Settings fields, CallSettings asking) {
        List<Path> files = GrpcConnectionFields.files(fields, GrpcConnectionFields.SCHEMA);
        List<Path> importPaths = GrpcConnectionFields.files(fields, GrpcConnectionFields.IMPORT_PATH);
        return FieldValues.at(
                this,
                GrpcConnectionFields.SCHEMA,
                () -> files.isEmpty()
                        ? SharedResources.of(run).reflect(GrpcConnectionFields.endpoint(fields), asking)
                        : SharedResources.of(run).schema(files, importPaths, FieldValues.encoding()));
    }

    Client client() {
        return client.get();
    }

    @Override
    public void unfilled(Field<?> field, String sentence) {
        noteUnfilled(this, field, sentence);
    }

    static void noteUnfilled(TestElement element, Field<?> field, String sentence) {
        CurrentRun.current()
                .report(GrpcSection.unfilledText(FieldValues.place(element, field) + ": " + sentence
                        + " Check its name, and that a variable is set before this element runs."));
    }

    private boolean areKnown(List<Field<?>> fields) {
        return StartValues.areKnown(this, fields.toArray(Field<?>[]::new));
    }
}
