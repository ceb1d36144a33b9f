package dev.proofload.grpc;

import io.grpc.EquivalentAddressGroup;
import io.grpc.NameResolver;
import io.grpc.NameResolverProvider;
import io.grpc.NameResolverRegistry;
import io.grpc.Status;
import io.grpc.StatusOr;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Looks up a channel's host. gRPC's own resolver refuses a name that is no URI's host, such as one with an underscore,
 * and gives every channel the addresses in the same order. gRPC calls it from one thread at a time.
 */
final class HostResolver extends NameResolver {
    private static final String SCHEME = "host";
    static final String TARGET = SCHEME + ":///";

    /** It would print a stack trace for every failed look-up, which the sample reports. Kept so that its level lasts. */
    private static final Logger CHANNEL_LOG =
            Logger.getLogger(Status.class.getPackageName() + ".internal.ManagedChannelImpl");

    static {
        CHANNEL_LOG.setLevel(Level.SEVERE);
    }

    private final Endpoint endpoint;
    private final UnaryOperator<List<InetAddress>> order;
    private final Args args;
    private @Nullable Listener2 listener;
    private boolean resolving;

    private HostResolver(Endpoint endpoint, UnaryOperator<List<InetAddress>> order, Args args) {
        this.endpoint = endpoint;
        this.order = order;
        this.args = args;
    }

    /** For a channel to {@link #TARGET}, which tries the addresses in this order and keeps to the first that answers. */
    static NameResolverRegistry registry(Endpoint endpoint, UnaryOperator<List<InetAddress>> order) {
        NameResolverRegistry registry = new NameResolverRegistry();
        registry.register(new NameResolverProvider() {
            @Override
            public NameResolver newNameResolver(URI unused, Args args) {
                return new HostResolver(endpoint, order, args);
            }

            @Override
            public String getDefaultScheme() {
                return SCHEME;
            }

            @Override
            protected boolean isAvailable() {
                return true;
            }

            @Override
            protected int priority() {
                return 5;
            }
        });
        return registry;
    }

    @Override
    public String getServiceAuthority() {
        return endpoint.address().toString();
    }

    @Override
    public void start(Listener2 results) {
        listener = results;
        refresh();
    }

    @Override
    public void refresh() {
        if (resolving) {
            return;
        }
        resolving = true;
        Objects.requireNonNull(args.getOffloadExecutor()).execute(() -> {
            ResolutionResult result =
                    ResolutionResult.newBuilder().setAddressesOrError(resolve()).build();
            args.getSynchronizationContext().execute(() -> {
                resolving = false;
                Objects.requireNonNull(listener).onResult2(result);
            });
        });
    }

    @Override
    public void shutdown() {}

    private StatusOr<List<EquivalentAddressGroup>> resolve() {
        Endpoint.Address address = endpoint.address();
        try {
            // Java chooses a proxy by URI.
            SocketAddress proxied = address.fitsUri()
                    ? args.getProxyDetector()
                            .proxyFor(InetSocketAddress.createUnresolved(address.host(), address.port()))
                    : null;
            if (proxied != null) {
                return StatusOr.fromValue(List.of(new EquivalentAddressGroup(proxied)));
            }
            return StatusOr.fromValue(order.apply(List.of(InetAddress.getAllByName(address.host()))).stream()
                    .map(each -> new EquivalentAddressGroup(new InetSocketAddress(each, address.port())))
                    .toList());
        } catch (IOException | RuntimeException e) {
            return StatusOr.fromStatus(Status.UNAVAILABLE
                    .withDescription("Unable to resolve host " + address.host())
                    .withCause(e));
        }
    }
}
