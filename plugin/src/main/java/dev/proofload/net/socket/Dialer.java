package dev.proofload.net.socket;

import dev.proofload.concurrent.Daemons;
import dev.proofload.net.ClientFields;
import dev.proofload.net.Origin;
import dev.proofload.net.Resolver;
import dev.proofload.net.Urls;
import dev.proofload.net.fault.NetworkFaults;
import dev.proofload.settings.BadInputException;
import java.io.Closeable;
import java.io.IOException;
import java.net.ConnectException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.nio.channels.ClosedChannelException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jetbrains.annotations.Nullable;

/** Looks a name up and connects to the first of its addresses that answers. Safe for any thread. */
public final class Dialer {
    private static final Executor LOOK_UPS = new ThreadPoolExecutor(
            0, Integer.MAX_VALUE, 1, TimeUnit.SECONDS, new SynchronousQueue<>(), Daemons.named("look-up"));

    /** Java caches names for longer. This only spares most new connections the change of threads. */
    private static final long FRESH_NANOS = 1_000_000_000;

    private static final int MOST_NAMES = 1000;

    private final List<InetAddress> sources;
    private final NetworkFaults faults;
    private final Map<String, LookUp> recent = new ConcurrentHashMap<>();

    /** Whoever waits for the connection. */
    public interface Caller {
        /** Closes this if the wait is to end. Throws if it already is. */
        void waitOn(Closeable pending) throws IOException;

        long nanosLeft();
    }

    private record LookUp(long startedAt, CompletableFuture<List<InetAddress>> addresses) {
        boolean isStale() {
            return addresses.isDone() && System.nanoTime() - startedAt > FRESH_NANOS;
        }
    }

    /** A source address that this machine does not have is bad input. */
    public Dialer(List<InetAddress> sources, NetworkFaults faults) {
        this.faults = faults;
        this.sources = sources;
        for (InetAddress source : sources) {
            try {
                new DatagramSocket(0, source).close();
            } catch (SocketException e) {
                throw new BadInputException(
                        "parameter " + ClientFields.SOURCE_ADDRESSES.parameter() + ": " + source.getHostAddress()
                                + " is not an address of this machine.",
                        e);
            }
        }
    }

    /** Users with different turns get different addresses, at both ends. */
    public TcpWire connect(Origin server, Resolver resolver, int turn, Caller caller) throws IOException {
        List<InetAddress> addresses = AddressOrder.of(addresses(server.host(), resolver, caller), turn);
        IOException first = null;
        for (int at = 0; at < addresses.size(); at++) {
            InetAddress address = addresses.get(at);
            InetAddress source = sourceFor(address, turn, addresses);
            if (source == null && !sources.isEmpty()) {
                continue;
            }
            // An address that stays silent must leave time for the others.
            int left = addresses.size() - at;
            long millis = left == 1 ? 0 : Math.max(1, Math.min(caller.nanosLeft() / left / 1_000_000, 10_000));
            TcpWire wire = new TcpWire(faults);
            try {
                caller.waitOn(wire);
                wire.connect(new InetSocketAddress(address, server.port()), source, (int) millis);
                return wire;
            } catch (IOException e) {
                wire.close();
                if (e instanceof ClosedChannelException) {
                    throw e;
                }
                first = first == null ? e : first;
            }
        }
        throw first != null ? first : new ConnectException("it has no address of the same family as sourceAddresses");
    }

    /** Shifts by one after each round of both lists, so that every source comes to meet every address. */
    private @Nullable InetAddress sourceFor(InetAddress address, int turn, List<InetAddress> all) {
        if (sources.isEmpty()) {
            return null;
        }
        List<InetAddress> fitting =
                sources.stream().filter(address.getClass()::isInstance).toList();
        int targets = (int) all.stream().filter(address.getClass()::isInstance).count();
        int round = fitting.size();
        while (round % targets != 0) {
            round += fitting.size();
        }
        return round == 0 ? null : fitting.get(Math.floorMod(turn + turn / round, fitting.size()));
    }

    private List<InetAddress> addresses(String host, Resolver resolver, Caller caller) throws IOException {
        if (Urls.isIpAddress(host)) {
            return List.of(InetAddress.getAllByName(host));
        }
        CompletableFuture<List<InetAddress>> found =
                resolver.equals(Resolver.SYSTEM) ? shared(host).copy() : lookUp(host, resolver);
        try {
            caller.waitOn(() -> found.cancel(false));
            return found.get();
        } catch (ExecutionException e) {
            throw (IOException) new UnknownHostException(host).initCause(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ClosedChannelException();
        } catch (CancellationException e) {
            throw new ClosedChannelException();
        }
    }

    private CompletableFuture<List<InetAddress>> shared(String host) {
        if (recent.size() > MOST_NAMES) {
            recent.clear();
        }
        return recent.compute(
                        host,
                        (name, last) -> last == null || last.isStale()
                                ? new LookUp(System.nanoTime(), lookUp(name, Resolver.SYSTEM))
                                : last)
                .addresses();
    }

    private static CompletableFuture<List<InetAddress>> lookUp(String host, Resolver resolver) {
        CompletableFuture<List<InetAddress>> found = new CompletableFuture<>();
        LOOK_UPS.execute(() -> {
            try {
                InetAddress[] addresses = resolver.resolve(host);
                if (addresses.length == 0) {
                    throw new UnknownHostException(host);
                }
                found.complete(List.of(addresses));
            } catch (UnknownHostException | RuntimeException e) {
                found.completeExceptionally(e);
            }
        });
        return found;
    }
}
