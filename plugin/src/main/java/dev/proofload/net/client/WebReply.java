package dev.proofload.net.client;

import dev.proofload.net.ExchangeStats;
import dev.proofload.net.Headers;
import dev.proofload.net.NetFailure;
import dev.proofload.net.WebRequest;
import java.io.InputStream;
import java.time.Duration;
import java.util.Arrays;

/**
 * A reply whose headers are in. Its body is read once, whole or as a stream, and comes decompressed. For one thread,
 * except that any may {@link #close} it.
 */
public final class WebReply implements AutoCloseable {
    private static final byte[] NOTHING = {};
    private static final int FIRST_ROOM = 2048;

    /** An announced length is believed only this far, since it costs a server nothing. */
    private static final int MOST_ROOM_IN_ADVANCE = 1 << 20;

    private final Exchange exchange;
    private final WebRequest request;
    private final Headers sentHeaders;
    private final PooledConnection.Head head;
    private final PooledConnection connection;
    private final ReplyStream stream;
    private byte[] body = NOTHING;
    private boolean cut;

    WebReply(
            Exchange exchange,
            WebRequest request,
            Headers sentHeaders,
            PooledConnection.Head head,
            PooledConnection connection) {
        this.exchange = exchange;
        this.request = request;
        this.sentHeaders = sentHeaders;
        this.head = head;
        this.connection = connection;
        stream = new ReplyStream(exchange, connection, head.headers().all("Content-Encoding"));
    }

    /** Reads the body to its end, and keeps this many bytes of it. What lies past them is not decompressed. */
    public WebReply read(int keep) throws NetFailure {
        keep(keep);
        stream.drain();
        return this;
    }

    /** Reads the body, but hangs up as soon as it proves longer than this. */
    public WebReply readAtMost(int most) throws NetFailure {
        keep(most);
        close();
        return this;
    }

    /** The body as it arrives. It throws only {@link NetFailure}, and closing it closes the reply. */
    public InputStream stream() {
        return stream.lasting();
    }

    /** Moves the deadline to this long from now, for a stream that is meant to last. */
    public void allow(Duration timeout) {
        exchange.allow(timeout);
    }

    /** What was kept of the body. The array is the caller's. */
    public byte[] body() {
        return body;
    }

    /** Whether the body was longer than what was kept. */
    public boolean isCut() {
        return cut;
    }

    public int status() {
        return head.status();
    }

    public String reason() {
        return head.reason();
    }

    /** {@code HTTP/1.0}, {@code HTTP/1.1} or {@code HTTP/2}. */
    public String version() {
        return head.version();
    }

    public Headers headers() {
        return head.headers();
    }

    public WebRequest request() {
        return request;
    }

    /** With the cookies, and without a proxy's login. */
    public Headers sentHeaders() {
        return sentHeaders;
    }

    /** So far, while the body is still being read. */
    public ExchangeStats stats() {
        return exchange.stats();
    }

    /** Hangs up, unless the body has been read to its end. */
    @Override
    public void close() {
        stream.close();
    }

    /** Takes the connection over, after a 101. */
    Http1Connection detach() throws NetFailure {
        exchange.detach();
        return (Http1Connection) connection;
    }

    private void keep(int most) throws NetFailure {
        long expected = head.length() < 0 ? FIRST_ROOM : Math.min(head.length(), MOST_ROOM_IN_ADVANCE);
        byte[] kept = new byte[(int) Math.min(most, expected)];
        int size = 0;
        while (size < most && !stream.isAtEnd()) {
            if (size == kept.length) {
                kept = Arrays.copyOf(kept, (int) Math.min(most, Math.max(2L * size, FIRST_ROOM)));
            }
            size += Math.max(0, stream.read(kept, size, kept.length - size));
        }
        cut = !stream.isAtEnd() && stream.read() >= 0;
        body = size == kept.length ? kept : Arrays.copyOf(kept, size);
    }
}
