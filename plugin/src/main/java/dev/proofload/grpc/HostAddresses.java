package dev.proofload.grpc;

import dev.proofload.net.socket.AddressOrder;
import dev.proofload.results.Finding;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Gives each user its turn among the addresses of one name, and remembers which got any. Safe for any thread. */
final class HostAddresses {
    private final Endpoint.Address target;
    private final int firstTurn;
    private final AtomicInteger users = new AtomicInteger();
    private final Set<InetAddress> connected = ConcurrentHashMap.newKeySet();
    private volatile List<InetAddress> latest = List.of();

    @SuppressWarnings("ThreadLocalUsage") // It ends with the run's user threads.
    private final ThreadLocal<Integer> userTurn = ThreadLocal.withInitial(users::getAndIncrement);

    /** Engines start at different turns. */
    HostAddresses(Endpoint.Address target, int firstTurn) {
        this.target = target;
        this.firstTurn = firstTurn;
    }

    /** The same for all connections of the calling user, which so reach the same server. */
    int turnOfUser() {
        return userTurn.get();
    }

    /** Looks the name up. One when that fails, which the calls then report. */
    int count() {
        try {
            return AddressOrder.families(List.of(InetAddress.getAllByName(target.host())))
                    .iterator()
                    .next()
                    .size();
        } catch (UnknownHostException e) {
            return 1;
        }
    }

    /** The order in which the connection that has this turn tries the addresses. */
    List<InetAddress> order(List<InetAddress> found, int turn) {
        latest = found;
        return AddressOrder.of(found, firstTurn + turn);
    }

    void connectedTo(InetAddress address) {
        connected.add(address);
    }

    /** {@code from} is who made the connections. */
    Optional<Finding> unused(String from) {
        List<String> unused = AddressOrder.families(latest).stream()
                .filter(family -> family.stream().anyMatch(connected::contains))
                .limit(1)
                .flatMap(List::stream)
                .filter(address -> !connected.contains(address))
                .map(InetAddress::getHostAddress)
                .toList();
        return unused.isEmpty()
                ? Optional.empty()
                : Optional.of(Finding.note(
                        "grpc-address-unused",
                        target + " has several addresses, and " + from + " sent no load to "
                                + String.join(", ", unused) + ". Each user keeps to one address, so run at least as"
                                + " many users as there are addresses, and check that each takes connections."));
    }
}
