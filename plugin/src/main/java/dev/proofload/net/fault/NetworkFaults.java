package dev.proofload.net.fault;

import dev.proofload.net.fault.NetworkFault.Effect;
import java.net.ConnectException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/**
 * The faults that are on, and the connections that they act on. A run has one for its users. Safe for any thread, and
 * no call waits for the network.
 */
public final class NetworkFaults implements AutoCloseable {
    private final Map<String, NetworkFault> byName = new HashMap<>();
    private final Set<FaultFilter> filters = ConcurrentHashMap.newKeySet();
    private final LongAdder actions = new LongAdder();
    private volatile NetworkFault current = NetworkFault.NONE;

    /** When this returns, the fault holds for open connections and for new ones. It replaces one of the same name. */
    public synchronized void begin(String name, NetworkFault fault) {
        byName.put(name, fault);
        apply();
    }

    /** Connections that lost bytes are reset, so that their users go on. A name that is not on is passed over. */
    public synchronized void end(String name) {
        byName.remove(name);
        apply();
    }

    /** Grows whenever a fault delays, drops, resets or refuses something. */
    public long actions() {
        return actions.sum();
    }

    /** While this holds, a client starts no request on a connection that it has, and so is refused a new one. */
    public boolean isRefusing() {
        return current.effect() == Effect.REFUSE;
    }

    /** Throws while {@link #isRefusing}. */
    public void requireAccepted() throws ConnectException {
        if (isRefusing()) {
            noteAction();
            throw new ConnectException("Connection refused by a network fault");
        }
    }

    /** For a connection that is about to be made. Close the filter with it. */
    FaultFilter filter(FaultFilter.Target connection) {
        FaultFilter filter = new FaultFilter(this, connection);
        filters.add(filter);
        return filter;
    }

    /** Ends every fault. */
    @Override
    public synchronized void close() {
        byName.clear();
        apply();
    }

    NetworkFault current() {
        return current;
    }

    @SuppressWarnings("ReferenceEquality") // Asked at every read and write.
    boolean areOff() {
        return current == NetworkFault.NONE;
    }

    void noteAction() {
        actions.increment();
    }

    void forget(FaultFilter filter) {
        filters.remove(filter);
    }

    private void apply() {
        Effect before = current.effect();
        current = NetworkFault.together(byName.values());
        if (current.effect() != before) {
            filters.forEach(FaultFilter::effectChanged);
        }
    }
}
