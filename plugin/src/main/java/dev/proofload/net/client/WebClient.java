package dev.proofload.net.client;

import dev.proofload.net.NetFailure;
import dev.proofload.net.Origin;
import dev.proofload.net.WebRequest;
import dev.proofload.net.tls.TlsClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import org.jetbrains.annotations.Nullable;

/**
 * One user's connections. It follows no redirect, and never repeats a request that may have reached the server. Safe
 * for any thread: exchanges that overlap have a connection each.
 */
public final class WebClient implements AutoCloseable {
    public static final int USUALLY_KEPT = 16 << 20;

    /** The value of {@code Accept-Encoding} that offers all that is decoded. None is offered unless a request says so. */
    public static final String ALL_ENCODINGS = "gzip, deflate, br, zstd";

    private static final int MOST_IDLE = 64;

    private final Connector connector;
    private final int turn;
    private final List<PooledConnection> idle = new ArrayList<>(1);
    private final List<Exchange> running = new ArrayList<>(1);
    private KeyManager @Nullable [] keys;
    private @Nullable SSLContext sessions;
    private boolean closed;

    WebClient(Connector connector, int turn) {
        this.connector = connector;
        this.turn = turn;
    }

    /** Reads the reply to its end, and keeps the first {@link #USUALLY_KEPT} bytes of its body. Any status is a reply. */
    public WebReply send(WebRequest request, Duration timeout) throws NetFailure {
        return open(request, timeout).read(USUALLY_KEPT);
    }

    /**
     * Returns once the headers are in. The caller reads the body to its end, or closes the reply.
     *
     * @param timeout for all of it, from looking the name up to the body's last byte
     */
    public WebReply open(WebRequest request, Duration timeout) throws NetFailure {
        return new Exchange(this, request, timeout).run();
    }

    /** Makes all that is in flight fail as aborted, and says whether there was any. The client can be used on. */
    public boolean abort() {
        List<Exchange> all;
        synchronized (this) {
            all = List.copyOf(running);
        }
        all.forEach(Exchange::abort);
        return !all.isEmpty();
    }

    /** Closes the idle connections and forgets the TLS sessions, so that the server meets a new user. */
    public void reset() {
        List<PooledConnection> all;
        synchronized (this) {
            all = List.copyOf(idle);
            idle.clear();
            sessions = null;
        }
        all.forEach(connection -> connection.wire().closeInOrder());
    }

    /** Client certificates for the handshakes to come, unless the settings name one. They are asked on the sender's thread. */
    public synchronized void useKeys(KeyManager @Nullable [] managers) {
        keys = managers;
        sessions = null;
    }

    /** Aborts, and makes every later request fail as aborted. A WebSocket that it opened stays open. */
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        abort();
        reset();
    }

    public Connector connector() {
        return connector;
    }

    int turn() {
        return turn;
    }

    SSLContext sessions() {
        TlsClient tls = connector.tls(); // It may read files, for which an abort must not have to wait.
        synchronized (this) {
            if (sessions == null) {
                sessions = tls.newContext(keys);
            }
            return sessions;
        }
    }

    /** False once the client is closed. */
    synchronized boolean begin(Exchange exchange) {
        return !closed && running.add(exchange);
    }

    synchronized @Nullable PooledConnection takeIdle(Origin origin) {
        for (int at = idle.size() - 1; at >= 0; at--) {
            if (idle.get(at).leadsTo(origin)) {
                return idle.remove(at);
            }
        }
        return null;
    }

    void end(Exchange exchange, @Nullable PooledConnection reusable) {
        PooledConnection unwanted = reusable;
        synchronized (this) {
            running.remove(exchange);
            if (reusable != null && !closed) {
                idle.add(reusable);
                unwanted = idle.size() > MOST_IDLE ? idle.remove(0) : null;
            }
        }
        if (unwanted != null) {
            unwanted.wire().closeInOrder();
        }
    }
}
