package dev.proofload.grpc.jmeter;

import dev.proofload.grpc.Call;
import dev.proofload.grpc.CallSettings;
import dev.proofload.grpc.Channel;
import dev.proofload.grpc.Endpoint;
import dev.proofload.grpc.Shared;
import dev.proofload.grpc.StreamMeters;
import dev.proofload.grpc.schema.Rpc;
import dev.proofload.grpc.schema.Schema;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One user's side of a gRPC Connection: its channels and its open streams. For that user's thread. */
final class Client {
    /** A user whose target is a variable keeps its connections to this many servers. */
    private static final int MOST_CHANNELS = 32;

    record Server(Schema schema, Supplier<Channel> channel) {}

    record OpenStream(Rpc rpc, Call call) {}

    private final Run run;
    private final GrpcConnection element;
    private final Shared shared;
    private final Remembered<Server> server;
    private final Remembered<CallSettings> settings;
    private final Map<Endpoint, Channel> channels = new LinkedHashMap<>(4, 0.75f, true);
    private final Map<String, OpenStream> streams = new HashMap<>();
    private @Nullable StreamMeters meters;

    Client(Run run, GrpcConnection element) {
        this.run = run;
        this.element = element;
        this.shared = Shared.of(run);
        this.server = new Remembered<>(element, ConnectionFields.OF_SERVER);
        this.settings = new Remembered<>(element, ConnectionFields.OF_CALLS);
    }

    CallSettings callSettings() {
        return settings.get(this, (fields, unused) -> ConnectionFields.callSettings(fields));
    }

    /** The settings serve to ask for the schema, if this is the first use of a server that has to be asked. */
    Server server(CallSettings asking) {
        return server.get(this, (fields, unused) -> {
            Endpoint endpoint = ConnectionFields.endpoint(fields);
            int pooled = fields.get(ConnectionFields.CHANNELS);
            Supplier<Channel> channel;
            if (pooled > 0) {
                channel = shared.pool(endpoint, pooled)::next;
            } else {
                Channel own = own(endpoint);
                channel = () -> own;
            }
            try {
                return new Server(element.schema(run, fields, asking), channel);
            } catch (BadInputException e) {
                run.refuse(e);
                throw e;
            }
        });
    }

    StreamMeters meters() {
        if (meters == null) {
            meters = new StreamMeters(run.meters());
        }
        return meters;
    }

    Optional<OpenStream> stream(String name) {
        return Optional.ofNullable(streams.get(name));
    }

    void keep(String name, OpenStream stream) {
        forget(name);
        streams.put(name, stream);
    }

    void forget(String name) {
        OpenStream stream = streams.remove(name);
        if (stream != null) {
            meters().abandon(stream.rpc.name(), stream.call);
        }
    }

    void close() {
        List.copyOf(streams.keySet()).forEach(this::forget);
        channels.values().forEach(Channel::close);
    }

    private Channel own(Endpoint endpoint) {
        Channel channel = channels.computeIfAbsent(endpoint, shared::openForUser);
        if (channels.size() > MOST_CHANNELS) {
            Iterator<Channel> longestUnused = channels.values().iterator();
            longestUnused.next().retire();
            longestUnused.remove();
        }
        return channel;
    }
}
