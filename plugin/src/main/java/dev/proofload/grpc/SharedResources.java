package dev.proofload.grpc;

import dev.proofload.grpc.schema.Schema;
import dev.proofload.net.fault.NetworkFaults;
import dev.proofload.net.tls.TlsSettings;
import dev.proofload.run.RunContext;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Encoding;
import io.grpc.ChannelCredentials;
import io.grpc.netty.shaded.io.netty.channel.EventLoopGroup;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the users of one run share: schemas, certificates and pools of channels, each made once. Any thread may use it;
 * those that need a schema wait while it is loaded. A failure is a {@link BadInputException}.
 */
public final class SharedResources implements AutoCloseable {
    private record Sources(List<Path> files, List<Path> importPaths) {}

    private record PoolKey(Endpoint endpoint, int size, NetworkFaults faults) {}

    /** Channels that take turns. */
    public static final class Pool {
        private final List<Channel> channels;
        private final AtomicInteger turn = new AtomicInteger();

        private Pool(List<Channel> channels) {
            this.channels = channels;
        }

        public Channel next() {
            return channels.get(Math.floorMod(turn.getAndIncrement(), channels.size()));
        }
    }

    private final Map<Object, Supplier<Schema>> schemas = new ConcurrentHashMap<>();
    private final Map<Optional<TlsSettings>, ChannelCredentials> credentials = new ConcurrentHashMap<>();
    private final Map<PoolKey, Pool> pools = new ConcurrentHashMap<>();
    private final Map<Endpoint.Address, HostAddresses> hosts = new ConcurrentHashMap<>();
    private final int engine;
    private @Nullable EventLoopGroup loops;

    private SharedResources(RunContext run) {
        engine = run.engineIndex();
        String from = run.engineGroup().isPresent() ? "engine " + (engine + 1) : "the run";
        run.onEnd(
                RunContext.Stage.FINAL_CHECKS,
                () -> hosts.values().forEach(host -> host.unused(from).ifPresent(run::report)));
    }

    public static SharedResources of(RunContext run) {
        return run.resource(SharedResources.class, "", () -> new SharedResources(run));
    }

    /** See {@link Schema#load}. */
    public Schema schema(List<Path> files, List<Path> importPaths, Encoding encoding) {
        return once(new Sources(files, importPaths), () -> Schema.load(files, importPaths, encoding));
    }

    /** The server's own schema. */
    public Schema reflect(Endpoint endpoint, CallSettings settings) {
        return once(endpoint.address() + " " + endpoint.authority(), () -> Reflection.load(endpoint, settings));
    }

    /** A new channel to the first of the host's addresses that answers. The caller closes it. */
    public Channel open(Endpoint endpoint) {
        return new Channel(endpoint, credentials(endpoint));
    }

    /** A new channel for the calling user, who closes it. Users take the host's addresses in turn. */
    public Channel openForUser(Endpoint endpoint, NetworkFaults faults) {
        return open(endpoint, host(endpoint).turnOfUser(), faults);
    }

    /** Channels that the run closes. The size is rounded up so that each of the host's addresses gets as many. */
    public Pool pool(Endpoint endpoint, int size, NetworkFaults faults) {
        return pools.computeIfAbsent(new PoolKey(endpoint, size, faults), absent -> {
            int addresses = host(endpoint).count();
            return new Pool(IntStream.range(0, size + Math.floorMod(-size, addresses))
                    .mapToObj(turn -> open(endpoint, turn, faults))
                    .toList());
        });
    }

    @Override
    public void close() {
        pools.values().forEach(pool -> pool.channels.forEach(Channel::close));
        synchronized (this) {
            if (loops != null) {
                var unused = loops.shutdownGracefully();
            }
        }
    }

    private synchronized EventLoopGroup loops() {
        if (loops == null) {
            loops = UserSockets.newLoops();
        }
        return loops;
    }

    private Channel open(Endpoint endpoint, int turn, NetworkFaults faults) {
        HostAddresses host = host(endpoint);
        return new Channel(
                endpoint,
                credentials(endpoint),
                found -> host.order(found, turn),
                host::connectedTo,
                new UserSockets(faults, loops()));
    }

    private HostAddresses host(Endpoint endpoint) {
        return hosts.computeIfAbsent(endpoint.address(), address -> new HostAddresses(address, engine));
    }

    private ChannelCredentials credentials(Endpoint endpoint) {
        return credentials.computeIfAbsent(endpoint.tls(), absent -> Channel.credentials(endpoint));
    }

    /** A failure is kept too, or every waiting user would try again in turn. */
    private Schema once(Object key, Supplier<Schema> loader) {
        return schemas.computeIfAbsent(key, absent -> {
                    try {
                        Schema schema = loader.get();
                        return () -> schema;
                    } catch (BadInputException e) {
                        return () -> {
                            throw e;
                        };
                    }
                })
                .get();
    }
}
