package dev.proofload.net.socket;

import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Spreads users over the addresses of one name. A name's IPv4 and IPv6 addresses are usually the same servers, so the
 * second family only stands in for the first.
 */
public final class AddressOrder {
    private AddressOrder() {}

    /** The order in which the user that has this turn tries the addresses. */
    public static List<InetAddress> of(List<InetAddress> found, int turn) {
        if (found.size() == 1) {
            return found;
        }
        List<InetAddress> ordered = new ArrayList<>();
        for (List<InetAddress> family : families(found)) {
            // A name server may rotate its answers, which would undo the turns.
            family.sort(Comparator.comparing(InetAddress::getHostAddress));
            Collections.rotate(family, -turn);
            ordered.addAll(family);
        }
        return ordered;
    }

    public static Collection<List<InetAddress>> families(List<InetAddress> addresses) {
        return addresses.stream()
                .distinct()
                .collect(Collectors.groupingBy(
                        InetAddress::getClass,
                        LinkedHashMap::new,
                        Collectors.<InetAddress, List<InetAddress>>toCollection(ArrayList::new)))
                .values();
    }
}
