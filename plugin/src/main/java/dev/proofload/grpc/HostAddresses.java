package dev.proofload.grpc;

import dev.proofload.results.Finding;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/**
 * Spreads connections over the addresses of one name, and remembers which got any. A name's IPv4 and IPv6 addresses are
 * usually the same servers, so the second family only stands in for the first. Safe for any thread.
 */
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
            return families(List.of(InetAddress.getAllByName(target.host())))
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
        List<InetAddress> ordered = new ArrayList<>();
        for (List<InetAddress> family : families(found)) {
            // A name server may rotate its answers, which would undo the turns.
            family.sort(Comparator.comparing(InetAddress::getHostAddress));
            Collections.rotate(family, -(firstTurn + turn));
            ordered.addAll(family);
        }
        return ordered;
    }

    void connectedTo(InetAddress address) {
        connected.add(address);
    }

    /** {@code from} is who made the connections. */
    Optional<Finding> unused(String from) {
        List<String> unused = families(latest).stream()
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

    private static Collection<List<InetAddress>> families(List<InetAddress> addresses) {
        return addresses.stream()
                .distinct()
                .collect(Collectors.groupingBy(
                        InetAddress::getClass,
                        LinkedHashMap::new,
                        Collectors.<InetAddress, List<InetAddress>>toCollection(ArrayList::new)))
                .values();
    }
}
