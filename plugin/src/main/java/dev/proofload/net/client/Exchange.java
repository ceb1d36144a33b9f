package dev.proofload.net.client;

import dev.proofload.concurrent.Watchdog;
import dev.proofload.net.ClientSettings;
import dev.proofload.net.Cookies;
import dev.proofload.net.ExchangeStats;
import dev.proofload.net.Headers;
import dev.proofload.net.NetFailure;
import dev.proofload.net.NetFailure.Kind;
import dev.proofload.net.WebRequest;
import dev.proofload.net.socket.Dialer;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.time.Duration;
import org.apache.commons.io.IOUtils;
import org.jetbrains.annotations.Nullable;

/**
 * One request and its reply, under one deadline. Another thread ends it by closing whatever it waits on; all else
 * happens on the sender's thread.
 */
final class Exchange implements Watchdog.Watched, Dialer.Caller {
    private static final Duration LONGEST = Duration.ofDays(10_000);

    private final WebClient client;
    private final WebRequest request;
    private final long startedAt = System.nanoTime();
    private volatile Duration timeout;
    private volatile long deadline;

    /** Why another thread ended it. */
    private volatile @Nullable Kind stopped;

    private @Nullable Closeable waitingOn;
    private @Nullable ExchangeStats finalStats;
    private @Nullable PooledConnection connection;
    private @Nullable ConnectionOpener opener;

    Exchange(WebClient client, WebRequest request, Duration timeout) {
        this.client = client;
        this.request = request;
        this.timeout = timeout;
        allow(timeout);
    }

    WebReply run() throws NetFailure {
        Headers headers = request.headersToSend();
        Watchdog.watch(this);
        try {
            if (!client.begin(this) || Thread.currentThread().isInterrupted()) {
                abort();
                throw new ClosedChannelException();
            }
            PooledConnection idle = headers.has("Upgrade") ? null : client.takeIdle(request.origin());
            WebReply reply = idle == null ? null : tryIdle(idle, headers);
            if (reply != null) {
                return reply;
            }
            opener = new ConnectionOpener(client, request, this);
            return sendOn(opener.open(), headers);
        } catch (IOException e) {
            throw fail(e);
        } catch (RuntimeException | Error e) {
            abort();
            throw e;
        }
    }

    /** Null when the connection was of no use, and the request provably has not been processed. */
    private @Nullable WebReply tryIdle(PooledConnection idle, Headers headers) throws IOException {
        if (idle.isExpired(settings(), startedAt) || client.connector().faults().isRefusing()) {
            idle.wire().closeInOrder();
            return null;
        }
        try {
            return sendOn(idle, headers);
        } catch (IOException e) {
            if (idle.mayHaveDelivered()
                    || stopped != null
                    || Thread.currentThread().isInterrupted()) {
                throw e;
            }
            idle.wire().close();
            connection = null;
            return null;
        }
    }

    private WebReply sendOn(PooledConnection open, Headers headers) throws IOException {
        open.begin(startedAt);
        connection = open;
        waitOn(open.wire());
        PooledConnection.Head head = open.send(request, headers);
        Cookies cookies = request.cookies();
        if (cookies != null) {
            for (String cookie : head.headers().all("Set-Cookie")) {
                cookies.store(request.url(), cookie);
            }
        }
        return new WebReply(this, request, headers, head, open);
    }

    /** Counts from now. */
    void allow(Duration time) {
        timeout = time;
        deadline = System.nanoTime() + (time.compareTo(LONGEST) < 0 ? time : LONGEST).toNanos();
    }

    @Override
    public long nanosLeft() {
        return deadline - System.nanoTime();
    }

    @Override
    public void waitOn(Closeable pending) throws IOException {
        synchronized (this) {
            waitingOn = pending;
        }
        if (stopped != null) {
            pending.close();
            throw new ClosedChannelException();
        }
    }

    void requireRunning() throws IOException {
        if (stopped != null) {
            throw new ClosedChannelException();
        }
    }

    @Override
    public void abortIfOverdue() {
        if (nanosLeft() <= 0) {
            hangUp(Kind.TIMEOUT);
        }
    }

    void abort() {
        hangUp(Kind.ABORTED);
    }

    /** The reply is complete, so the connection goes back to the client or is closed. */
    void complete(PooledConnection used) {
        if (!end(null)) {
            return;
        }
        boolean reusable = used.isReusable();
        if (reusable && !used.isExpired(settings(), used.becomeIdle())) {
            client.end(this, used);
            return;
        }
        client.end(this, null);
        if (used.wasSentWhole()) {
            used.wire().closeInOrder();
        } else {
            used.wire().close();
        }
    }

    /** Leaves the connection to the caller, for another protocol. */
    void detach() throws NetFailure {
        if (!end(null)) {
            throw fail(new ClosedChannelException());
        }
        client.end(this, null);
    }

    NetFailure fail(IOException cause) {
        Kind kind = stopped != null ? stopped : Diagnosis.kindOf(cause, connection == null);
        hangUp(kind);
        String message = kind == stopped && kind == Kind.TIMEOUT && nanosLeft() <= 0
                ? Diagnosis.overdue(timeout, connection == null && opener != null ? opener.stage() : "")
                : Diagnosis.describe(kind, cause, opener == null ? request.origin() : opener.peer(), connection);
        return new NetFailure(kind, message, connection == null || !connection.mayHaveDelivered(), stats(), cause);
    }

    synchronized ExchangeStats stats() {
        if (finalStats != null) {
            return finalStats;
        }
        return new ExchangeStats(
                opener != null && opener.hasConnected(),
                opener == null ? 0 : opener.connectNanos(),
                opener == null ? 0 : opener.tlsNanos(),
                connection == null || !connection.hasAnswered() ? 0 : connection.firstByteAt() - startedAt,
                System.nanoTime() - startedAt,
                connection == null ? 0 : connection.bytesSent(),
                connection == null ? 0 : connection.bytesReceived());
    }

    private void hangUp(Kind why) {
        if (end(why)) {
            client.end(this, null);
            Closeable pending;
            synchronized (this) {
                pending = waitingOn;
            }
            IOUtils.closeQuietly(pending);
        }
    }

    /** True only for the first caller, so a connection that has gone back to the client is never closed by a late abort. */
    private boolean end(@Nullable Kind why) {
        synchronized (this) {
            if (finalStats != null) {
                return false;
            }
            finalStats = stats();
            stopped = why;
        }
        Watchdog.forget(this);
        return true;
    }

    private ClientSettings settings() {
        return client.connector().settings();
    }
}
