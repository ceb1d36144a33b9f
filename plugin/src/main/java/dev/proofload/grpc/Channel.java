package dev.proofload.grpc;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.proofload.grpc.schema.Rpc;
import dev.proofload.net.tls.TlsSettings;
import dev.proofload.settings.BadInputException;
import io.grpc.Attributes;
import io.grpc.CallOptions;
import io.grpc.ChannelCredentials;
import io.grpc.ClientTransportFilter;
import io.grpc.ConnectivityState;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.ManagedChannelBuilder;
import io.grpc.Metadata;
import io.grpc.TlsChannelCredentials;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One connection to a server, made by the first call and again after it is lost. Any thread may call. */
public final class Channel implements AutoCloseable {
    private static final int LARGEST_METADATA = 1 << 20;
    private static final int LARGEST_RESENT = CallSettings.USUAL_LARGEST_MESSAGE;

    private final ManagedChannel channel;
    private final @Nullable UserSockets sockets;

    /** Keeps to the first of the host's addresses that answers. No network fault acts on it. */
    Channel(Endpoint endpoint, ChannelCredentials credentials) {
        this(endpoint, credentials, found -> found, address -> {}, null);
    }

    /** Tries the host's addresses in the order given, and tells of each that it connects to. */
    Channel(
            Endpoint endpoint,
            ChannelCredentials credentials,
            UnaryOperator<List<InetAddress>> order,
            Consumer<InetAddress> connected,
            @Nullable UserSockets sockets) {
        this.sockets = sockets;
        endpoint.checkServerName();
        try {
            ManagedChannelBuilder<?> builder = Grpc.newChannelBuilder(
                            HostResolver.TARGET, credentials, HostResolver.registry(endpoint, order))
                    // Our listeners never block.
                    .directExecutor()
                    // With no service config there is no retry policy, so gRPC resends only a call that never left,
                    // or that the server declared unprocessed with GOAWAY or REFUSED_STREAM.
                    .disableServiceConfigLookUp()
                    .enableRetry()
                    .perRpcBufferLimit(LARGEST_RESENT)
                    .retryBufferSize(Long.MAX_VALUE)
                    .addTransportFilter(telling(connected))
                    .maxInboundMetadataSize(LARGEST_METADATA);
            if (!endpoint.authority().isEmpty()) {
                builder.overrideAuthority(endpoint.authority());
            }
            if (sockets != null) {
                sockets.useIn((NettyChannelBuilder) builder);
            }
            channel = builder.build();
        } catch (IllegalArgumentException e) {
            throw new BadInputException("cannot call " + endpoint.address() + ": " + e.getMessage(), e);
        }
    }

    /** Reads the certificates, if any; {@link SharedResources} does that once for many channels. */
    public static Channel open(Endpoint endpoint) {
        return new Channel(endpoint, credentials(endpoint));
    }

    private static ClientTransportFilter telling(Consumer<InetAddress> connected) {
        return new ClientTransportFilter() {
            @Override
            public Attributes transportReady(Attributes transport) {
                if (transport.get(Grpc.TRANSPORT_ATTR_REMOTE_ADDR) instanceof InetSocketAddress remote
                        && !remote.isUnresolved()) {
                    connected.accept(remote.getAddress());
                }
                return transport;
            }
        };
    }

    static ChannelCredentials credentials(Endpoint endpoint) {
        if (endpoint.tls().isEmpty()) {
            return InsecureChannelCredentials.create();
        }
        TlsSettings tls = endpoint.tls().get();
        TlsChannelCredentials.Builder credentials = TlsChannelCredentials.newBuilder()
                .trustManager(tls.trustManagers().getTrustManagers());
        tls.keyManagers().ifPresent(keys -> credentials.keyManager(keys.getKeyManagers()));
        return credentials.build();
    }

    /** A whole call with JSON requests. Its failure is in the reply; only JSON that cannot be sent throws. */
    public Reply call(Rpc rpc, String requestJson, CallSettings settings) {
        List<byte[]> requests = rpc.encode(requestJson);
        Reply reply = new Reply(rpc, Expectation.OK);
        start(rpc, settings).complete(requests, 1, Call.UNTIL_THE_END, reply);
        return reply;
    }

    /** A call whose deadline is the settings' timeout. */
    public Call start(Rpc rpc, CallSettings settings) {
        return start(rpc.name(), rpc.isUnary(), settings, Optional.of(settings.timeout()));
    }

    /** A stream that lasts until one side ends it, or until the deadline. */
    public Call openStream(Rpc rpc, CallSettings settings, Optional<Duration> deadline) {
        if (sockets != null) {
            sockets.noteStreams();
        }
        return start(rpc.name(), false, settings, deadline);
    }

    Call start(String method, boolean unary, CallSettings settings, Optional<Duration> deadline) {
        if (sockets != null && sockets.areRefused() && channel.getState(false) == ConnectivityState.READY) {
            channel.enterIdle(); // Calls under way finish, and this one needs a new connection.
            awaitQueuedWork();
        }
        // Left alone, gRPC fails calls without trying for up to two minutes after a failed connect.
        if (channel.getState(false) != ConnectivityState.READY && !channel.isShutdown()) {
            awaitQueuedWork();
            if (channel.getState(false) == ConnectivityState.TRANSIENT_FAILURE) {
                channel.enterIdle();
                awaitQueuedWork();
            }
        }
        Metadata metadata = new Metadata();
        metadata.merge(settings.metadata());
        CallOptions options =
                unary ? settings.options() : settings.options().withStreamTracerFactory(RetryBufferTracer.INSTANCE);
        if (deadline.isPresent()) {
            options = options.withDeadlineAfter(deadline.get().toNanos(), TimeUnit.NANOSECONDS);
        }
        return Call.start(channel.newCall(RawMessages.method(method, unary), options), metadata, unary, settings);
    }

    /** A call hears of a failed connect before the channel's state shows it, and a new state takes effect in its turn too. */
    private void awaitQueuedWork() {
        CountDownLatch reached = new CountDownLatch(1);
        channel.notifyWhenStateChanged(ConnectivityState.SHUTDOWN, reached::countDown);
        boolean unused = Uninterruptibles.awaitUninterruptibly(reached, 1, TimeUnit.SECONDS);
    }

    /** Takes no new calls, and closes once those under way have ended. */
    public void retire() {
        channel.shutdown();
    }

    @Override
    public void close() {
        channel.shutdownNow();
    }
}
