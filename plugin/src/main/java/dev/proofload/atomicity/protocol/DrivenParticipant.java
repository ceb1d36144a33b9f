package dev.proofload.atomicity.protocol;

import dev.proofload.atomicity.check.Stores;
import dev.proofload.atomicity.check.Write;
import dev.proofload.atomicity.read.Participants;
import dev.proofload.atomicity.read.ReaderTrial;
import dev.proofload.grpc.GrpcWarmStart;
import dev.proofload.run.RunContext;
import dev.proofload.run.generator.WarmStart;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import dev.proofload.settings.Parsers;
import dev.proofload.settings.Settings;
import dev.proofload.stores.read.DeclaredParticipant;
import dev.proofload.stores.read.GrpcServer;
import dev.proofload.stores.read.Template;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The participant under test, which a run's users share: how to drive it and how to read it. Safe for any thread. */
public final class DrivenParticipant implements AutoCloseable {
    /** Each user waits for its own reads, which is cap enough. */
    private static final Participants.Rates UNCAPPED = new Participants.Rates(1e6, 1e6);

    private final Supplier<Driver> drivers;
    private final Optional<GrpcServer> server;
    private final Participants reader;

    /**
     * Sends nothing.
     *
     * @param connection the texts of {@link DriverFields}
     * @param readers how the plan says to read the participant; when empty, the connection's own read is used
     */
    public DrivenParticipant(DeclaredParticipant connection, List<DeclaredParticipant> readers, RunContext run) {
        boolean grpc = !connection.get(DriverFields.GRPC_TARGET).isBlank();
        if (grpc != connection.get(DriverFields.JDBC_URL).isBlank()) {
            throw new BadInputException("give either grpcTarget or jdbcUrl.");
        } else if (readers.size() > 1) {
            throw new BadInputException("found " + readers.size() + " participants in scope, expected at most one.");
        }
        DriverFields.FORM.fields().forEach(connection::get);
        DeclaredParticipant own = asParticipant(connection, grpc);
        own.hideSecrets(run.secrets());
        if (grpc) {
            GrpcServer opened = new GrpcServer(own, GrpcDriver.methods(connection), run);
            Driver driver = new GrpcDriver(connection, opened);
            server = Optional.of(opened);
            drivers = () -> driver;
            WarmStart.of(run).add("gRPC", GrpcWarmStart::run);
        } else {
            server = Optional.empty();
            drivers = XaDriver.factory(
                    connection, driver -> WarmStart.of(run).add(driver.getName(), () -> DriverClasses.load(driver)));
        }
        reader = Participants.open(readers.isEmpty() ? List.of(own) : readers, List.of(), UNCAPPED, run);
    }

    public Driver newDriver() {
        return drivers.get();
    }

    public void tryReader(Settings connection, ReaderTrial trial, BooleanSupplier stopped) {
        Write madeUp = trial.madeUp(
                connection.get(DriverFields.ID_FORMAT), connection.get(DriverFields.VALUE_FORMAT), List.of());
        trial.beforeLoad(connection.get(ReaderTrial.MODE), reader, madeUp, true, stopped);
    }

    public Stores reader() {
        return reader;
    }

    @Override
    public void close() {
        reader.close();
        server.ifPresent(GrpcServer::close);
    }

    static String template(Settings connection, Field<String> field, String... needed) {
        String text = connection.get(field);
        List<String> names = Template.of(text).names();
        if (Stream.of(needed).noneMatch(names::contains)) {
            throw Parsers.unexpected(text, "a text with {" + String.join("} or {", needed) + "}")
                    .at(field.key());
        }
        return text;
    }

    private static DeclaredParticipant asParticipant(DeclaredParticipant connection, boolean grpc) {
        Map<String, String> texts = new HashMap<>(connection.texts());
        texts.put("type", grpc ? "grpc" : "jdbc");
        texts.put("url", connection.get(grpc ? DriverFields.GRPC_TARGET : DriverFields.JDBC_URL));
        texts.put("proto", connection.get(DriverFields.PROTO));
        texts.put("importPath", connection.get(DriverFields.IMPORT_PATH));
        texts.put("method", GrpcDriver.method(connection, DriverFields.READ_METHOD));
        texts.put("query", connection.get(grpc ? DriverFields.READ_REQUEST : DriverFields.READ_SQL));
        texts.put("prepared", grpc ? "none" : "xa");
        return new DeclaredParticipant(connection.name(), texts, connection.folder());
    }
}
