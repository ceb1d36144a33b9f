package dev.proofload.grpc.jmeter;

import dev.proofload.grpc.Call;
import dev.proofload.grpc.CallSettings;
import dev.proofload.grpc.Channel;
import dev.proofload.grpc.Endpoint;
import dev.proofload.grpc.SharedResources;
import dev.proofload.grpc.StreamMeters;
import dev.proofload.grpc.schema.Rpc;
import dev.proofload.grpc.schema.Schema;
import dev.proofload.jmeter.binding.UserNetwork;
import dev.proofload.jmeter.samples.PreciseResult;
import dev.proofload.results.ErrorKind;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Settings;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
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
    private final SharedResources shared;
    private final Supplier<Server> server;
    private final Supplier<CallSettings> settings;
    private final Map<Endpoint, Channel> channels = new LinkedHashMap<>(4, 0.75f, true);
    private final Map<String, OpenStream> streams = new HashMap<>();
    private final Set<String> cutOff = new HashSet<>();
    private @Nullable StreamMeters meters;
    private @Nullable CallSettings asking;

    Client(Run run, GrpcConnection element) {
        this.run = run;
        this.element = element;
        this.shared = SharedResources.of(run);
        this.server = element.fields().derive(this::connect);
        this.settings = element.fields().derive(GrpcConnectionFields::callSettings);
    }

    CallSettings callSettings() {
        return settings.get();
    }

    /** The settings serve to ask for the schema, if this is the first use of a server that has to be asked. */
    Server server(CallSettings asking) {
        this.asking = asking;
        return server.get();
    }

    private Server connect(Settings fields) {
        Endpoint endpoint = GrpcConnectionFields.endpoint(fields);
        run.recorder().target("grpc://" + endpoint.address());
        int pooled = fields.get(GrpcConnectionFields.CHANNELS);
        Supplier<Channel> channel;
        if (pooled > 0) {
            channel = shared.pool(endpoint, pooled, UserNetwork.ofCaller(run))::next;
        } else {
            Channel own = own(endpoint);
            channel = () -> own;
        }
        try {
            return new Server(element.schema(run, fields, Objects.requireNonNull(asking)), channel);
        } catch (BadInputException e) {
            run.refuse(e);
            throw e;
        }
    }

    StreamMeters meters() {
        if (meters == null) {
            meters = new StreamMeters(run.meters(), run.recorder().faults());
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

    /** Forgets a stream that this step saw end. */
    void ended(String name, PreciseResult step) {
        forget(name);
        if (step.errorKind()
                .filter(kind -> kind != ErrorKind.ASSERTION
                        && kind.isUnavailability(step.getResponseCode(), step.getResponseMessage(), List.of()))
                .isPresent()) {
            cutOff.add(name);
        }
    }

    /** Whether the last stream of this name ended because its server was unavailable. */
    boolean wasCutOff(String name) {
        return cutOff.contains(name);
    }

    void forget(String name) {
        cutOff.remove(name);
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
        Channel channel =
                channels.computeIfAbsent(endpoint, absent -> shared.openForUser(endpoint, UserNetwork.ofCaller(run)));
        if (channels.size() > MOST_CHANNELS) {
            Iterator<Channel> longestUnused = channels.values().iterator();
            longestUnused.next().retire();
            longestUnused.remove();
        }
        return channel;
    }
}
