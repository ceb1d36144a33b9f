package dev.proofload.grpc.jmeter;

import dev.proofload.grpc.CallSettings;
import dev.proofload.grpc.MetadataText;
import dev.proofload.grpc.Shared;
import dev.proofload.grpc.schema.Schema;
import dev.proofload.jmeter.FieldValues;
import dev.proofload.jmeter.RunBinding;
import dev.proofload.jmeter.RunElement;
import dev.proofload.jmeter.StartValues;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import dev.proofload.settings.Settings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.jmeter.config.ConfigTestElement;
import org.apache.jmeter.engine.util.NoConfigMerge;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.testelement.ThreadListener;
import org.jspecify.annotations.Nullable;

/** A server and its schema. Each user's copy holds that user's {@link Client}, from its first call on. */
public final class GrpcConnection extends ConfigTestElement implements RunElement, NoConfigMerge, ThreadListener {
    private static final long serialVersionUID = 1L;

    private transient @Nullable Client client;

    @Override
    public void prepare(Run run) {
        EvaluatedText.compile(this, ConnectionFields.METADATA);
        maskMetadata(run, this);
        StartValues.check(this, ConnectionFields.FORM);
        if (areKnown(ConnectionFields.OF_SERVER)) {
            // This reads the certificates and connects to nothing.
            try {
                Shared.of(run)
                        .open(ConnectionFields.endpoint(FieldValues.of(this)))
                        .close();
            } catch (BadInputException e) {
                throw e.at('"' + getName() + '"');
            }
        }
    }

    /** A token among the metadata would otherwise show wherever the report lists the parameters. */
    static void maskMetadata(Run run, TestElement element) {
        EvaluatedText.example(element, ConnectionFields.METADATA)
                .ifPresent(text -> MetadataText.secretsIn(text).forEach(run.secrets()::add));
    }

    /** Empty when it depends on a user's variables. */
    Optional<Schema> schemaAtStart(Run run, Duration timeout) {
        Settings fields = FieldValues.of(this);
        if (!StartValues.areKnown(this, ConnectionFields.SCHEMA, ConnectionFields.IMPORT_PATH)) {
            return Optional.empty();
        }
        if (!fields.get(ConnectionFields.SCHEMA).isEmpty()) {
            return Optional.of(schema(run, fields, CallSettings.within(timeout)));
        }
        if (!areKnown(ConnectionFields.OF_SERVER)
                || !StartValues.areKnown(this, ConnectionFields.COMPRESSION, ConnectionFields.MAX_MESSAGE_SIZE)) {
            return Optional.empty();
        }
        // A sampler may be prepared before its connection.
        EvaluatedText.compile(this, ConnectionFields.METADATA);
        return EvaluatedText.example(this, ConnectionFields.METADATA)
                .map(metadata -> Settings.of(
                        field -> field.equals(ConnectionFields.METADATA) ? metadata : FieldValues.text(this, field),
                        field -> FieldValues.place(this, field)))
                .map(calls ->
                        schema(run, fields, ConnectionFields.callSettings(calls).withTimeout(timeout)));
    }

    Schema schema(Run run, Settings fields, CallSettings asking) {
        List<Path> files = ConnectionFields.files(fields, ConnectionFields.SCHEMA);
        List<Path> importPaths = ConnectionFields.files(fields, ConnectionFields.IMPORT_PATH);
        return Remembered.at(
                this,
                ConnectionFields.SCHEMA,
                () -> files.isEmpty()
                        ? Shared.of(run).reflect(ConnectionFields.endpoint(fields), asking)
                        : Shared.of(run).schema(files, importPaths, FieldValues.encoding()));
    }

    Client client() {
        if (client == null) {
            client = new Client(RunBinding.current(), this);
        }
        return client;
    }

    @Override
    public void threadStarted() {}

    @Override
    public void threadFinished() {
        if (client != null) {
            client.close();
            client = null;
        }
    }

    private boolean areKnown(List<Field<?>> fields) {
        return StartValues.areKnown(this, fields.toArray(Field<?>[]::new));
    }
}
