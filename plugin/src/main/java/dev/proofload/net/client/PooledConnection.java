package dev.proofload.net.client;

import dev.proofload.net.ClientSettings;
import dev.proofload.net.Headers;
import dev.proofload.net.Origin;
import dev.proofload.net.WebRequest;
import dev.proofload.net.socket.Wire;
import java.io.IOException;
import java.net.ProtocolException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A connection that carries one exchange at a time. Only the thread of that exchange touches it. */
abstract class PooledConnection {
    static final int MOST_HEADER_BYTES = 256 << 10;

    /**
     * Looking for a server's close costs five system calls. A connection is spared that when its last reply has just
     * ended, and when that reply cannot have lain unread for as long as any server's idle limit.
     */
    private static final long JUST_USED_NANOS = 1_000_000;

    private static final long JUST_ASKED_NANOS = 100_000_000;

    private final Origin origin;
    private final Wire wire;
    private final long createdAt = System.nanoTime();
    private long idleSince = createdAt;
    private long begunAt = createdAt;
    private long idleNanos;
    private long idleLimitNanos = Long.MAX_VALUE;
    private long uses;
    private boolean needsLook;
    private long sentBefore;
    private long receivedBefore;
    private long writesBefore;
    private boolean sending;
    private boolean sentWhole;
    private boolean answered;
    private long firstByteAt;

    /** @param length what the server announced, or -1 */
    record Head(String version, int status, String reason, Headers headers, long length) {}

    PooledConnection(Origin origin, Wire wire) {
        this.origin = origin;
        this.wire = wire;
    }

    /** Sends the request, and reads up to the end of the final reply's headers. */
    abstract Head send(WebRequest request, Headers headers) throws IOException;

    /** Reads the body as it travels, with -1 at its end. */
    abstract int read(byte[] into, int offset, int length) throws IOException;

    /** Whether the body is known to be over without another read. */
    abstract boolean isAtEnd();

    /** Asked when the body is over. */
    abstract boolean isReusable();

    /** Lets go of what only an exchange needs. */
    abstract void trim();

    final void begin(long now) {
        idleNanos = Math.max(0, now - idleSince);
        // A server that closes after each reply without saying so shows that on the second use.
        needsLook = uses == 1 || (uses > 1 && (idleNanos > JUST_USED_NANOS || now - begunAt > JUST_ASKED_NANOS));
        uses++;
        begunAt = now;
        sentBefore = wire.sent();
        receivedBefore = wire.received();
        sending = false;
        sentWhole = false;
        answered = false;
    }

    /** Returns the time. */
    final long becomeIdle() {
        trim();
        wire.trim();
        idleSince = System.nanoTime();
        return idleSince;
    }

    final boolean isExpired(ClientSettings settings, long now) {
        return now - idleSince >= idleLimitNanos
                || isPast(settings.maxIdle(), now - idleSince)
                || isPast(settings.lifetime(), now - createdAt);
    }

    /** Whether the server may have closed it since the last reply. Ask as late as possible before writing. */
    final boolean needsLook() {
        return needsLook;
    }

    final boolean isFirstUse() {
        return uses <= 1;
    }

    final void limitIdleTime(long nanos) {
        idleLimitNanos = nanos;
    }

    /** The next write has the request's first byte. */
    final void noteSending() {
        sending = true;
        writesBefore = wire.tcp().writes();
    }

    /** The server has promised that it did not act on the request. */
    final void noteUnprocessed() {
        sending = false;
    }

    final boolean mayHaveDelivered() {
        return sending && wire.tcp().writes() != writesBefore;
    }

    final void noteSentWhole() {
        sentWhole = true;
    }

    final boolean wasSentWhole() {
        return sentWhole;
    }

    final void noteFirstByte() {
        if (!answered) {
            firstByteAt = System.nanoTime();
            answered = true;
        }
    }

    final boolean hasAnswered() {
        return answered;
    }

    final long firstByteAt() {
        return firstByteAt;
    }

    /** Before the present exchange. */
    final long idleNanos() {
        return idleNanos;
    }

    final long bytesSent() {
        return wire.sent() - sentBefore;
    }

    final long bytesReceived() {
        return wire.received() - receivedBefore;
    }

    /** Spares the first request the cost of linking a record's {@code equals}. */
    final boolean leadsTo(Origin other) {
        return origin.port() == other.port()
                && origin.secure() == other.secure()
                && origin.host().equals(other.host());
    }

    final Origin origin() {
        return origin;
    }

    final Wire wire() {
        return wire;
    }

    static boolean hasBody(WebRequest request, int status) {
        return status >= 200
                && status != 204
                && status != 304
                && !request.method().equals("HEAD");
    }

    /** -1 without one. */
    static long contentLength(Headers headers) throws ProtocolException {
        List<String> values = headers.all("Content-Length");
        if (values.isEmpty()) {
            return -1;
        }
        try {
            long length = Long.parseLong(values.get(0));
            if (length >= 0 && (values.size() == 1 || values.stream().distinct().count() == 1)) {
                return length;
            }
            throw new NumberFormatException();
        } catch (NumberFormatException e) {
            throw new ProtocolException("its Content-Length is not one number");
        }
    }

    static ProtocolException headersTooLarge() {
        return new ProtocolException("its headers are larger than " + (MOST_HEADER_BYTES >> 10) + " KB");
    }

    private static boolean isPast(Optional<Duration> limit, long nanos) {
        return limit.isPresent() && Math.max(nanos, 0) >= limit.get().toNanos();
    }
}
