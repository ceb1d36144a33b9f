package dev.proofload.net.client;

import dev.proofload.concurrent.Daemons;
import dev.proofload.concurrent.Watchdog;
import dev.proofload.net.ExchangeStats;
import dev.proofload.net.Headers;
import dev.proofload.net.NetFailure;
import dev.proofload.net.NetFailure.Kind;
import dev.proofload.net.Origin;
import dev.proofload.net.WebRequest;
import dev.proofload.net.socket.SharedReader;
import dev.proofload.net.socket.Wire;
import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Base64;
import java.util.Objects;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.commons.codec.digest.DigestUtils;
import org.jetbrains.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A WebSocket, opened by a user's client with its settings, and from then on independent of it. Any thread may send.
 * One thread reads all of them, and pings are answered by themselves.
 */
public final class WebSocket implements AutoCloseable {
    public static final int NORMAL_CLOSURE = 1000;

    /** The code of an end without a close frame. */
    public static final int ABNORMAL_CLOSURE = 1006;

    private static final String ACCEPT_SALT = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
    private static final Duration CLOSING = Duration.ofSeconds(1);
    private static final Duration ANSWERING = Duration.ofSeconds(10);
    private static final int READS_IN_A_TURN = 16;

    /** A write can wait, which the shared reader must not. */
    private static final ThreadPoolExecutor ANSWERS =
            new ThreadPoolExecutor(2, 2, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Daemons.named("pongs"));

    static {
        ANSWERS.allowCoreThreadTimeOut(true);
    }

    private final Origin origin;
    private final Wire wire;
    private final Listener listener;
    private final Incoming incoming;
    private final ReentrantLock writing = new ReentrantLock();
    private final AtomicReference<byte @Nullable []> lastPing = new AtomicReference<>();
    private final AtomicReference<@Nullable NetFailure> brokenOff = new AtomicReference<>();
    private volatile boolean closeSent;
    private volatile boolean ended;
    private volatile Watchdog.@Nullable Watched closing;

    /** All but {@link #onOpen} are called on the thread that reads for every user, so they must not wait. */
    public interface Listener {
        /** Comes first, on the thread that opens. */
        default void onOpen(WebReply handshake) {}

        /** A whole message. */
        void onText(String message);

        default void onBinary(byte[] message) {}

        /** Comes once, and last. The failure is null when the server sent a close frame. */
        void onEnd(int code, String reason, @Nullable NetFailure failure);
    }

    /** The server answered with an ordinary reply. */
    public static final class Refused extends IOException {
        private static final long serialVersionUID = 1L;
        private final transient WebReply reply;

        Refused(WebReply reply) {
            super("The WebSocket was refused with HTTP " + reply.status());
            this.reply = reply;
        }

        /** With the start of its body. */
        public WebReply reply() {
            return reply;
        }
    }

    private WebSocket(Origin origin, Wire wire, byte[] early, Listener listener) {
        this.origin = origin;
        this.wire = wire;
        this.listener = listener;
        incoming = new Incoming(early);
    }

    /** The request's URL may start with {@code ws} or {@code http}. Its headers and cookies go with the handshake. */
    public static WebSocket open(WebClient client, WebRequest request, Duration timeout, Listener listener)
            throws NetFailure, Refused {
        byte[] nonce = new byte[16];
        ThreadLocalRandom.current().nextBytes(nonce);
        String key = Base64.getEncoder().encodeToString(nonce);
        Headers headers = request.headers()
                .without("Sec-WebSocket-Extensions")
                .with(Headers.of("Connection", "Upgrade", "Upgrade", "websocket"))
                .with(Headers.of("Sec-WebSocket-Version", "13", "Sec-WebSocket-Key", key));
        WebReply reply =
                client.open(request.to("GET", Origin.asHttp(request.url())).withHeaders(headers), timeout);
        if (reply.status() != 101) {
            throw new Refused(reply.readAtMost(8192));
        }
        Http1Connection connection = reply.detach();
        try {
            if (!acceptFor(key).equals(reply.headers().first("Sec-WebSocket-Accept"))) {
                throw new ProtocolException("its Sec-WebSocket-Accept does not answer our key");
            }
            WebSocket socket = new WebSocket(request.origin(), connection.wire(), connection.takeBuffered(), listener);
            listener.onOpen(reply);
            SharedReader.add(connection.wire(), socket.incoming);
            return socket;
        } catch (IOException e) {
            connection.wire().close();
            throw failure(e, request.origin(), reply.stats());
        } catch (RuntimeException e) {
            connection.wire().close();
            throw e;
        }
    }

    /** What a server must answer to a handshake's key. */
    static String acceptFor(String key) {
        return Base64.getEncoder().encodeToString(DigestUtils.sha1(key + ACCEPT_SALT));
    }

    /** Returns when the system has taken the message. A failure ends the socket. */
    public void sendText(String message, Duration timeout) throws NetFailure {
        send(WebSocketFrames.TEXT, message.getBytes(StandardCharsets.UTF_8), timeout);
    }

    public void sendBinary(byte[] message, Duration timeout) throws NetFailure {
        send(WebSocketFrames.BINARY, message, timeout);
    }

    /** Says goodbye, and does not wait for the answer. The listener hears the end within a second. */
    public void close(int code, String reason) {
        if (isOpen()) {
            Watchdog.Watched limit = limit(CLOSING, "The server did not answer the close");
            closing = limit;
            Watchdog.watch(limit);
            answer(WebSocketFrames.CLOSE, WebSocketFrames.closing(code, reason), CLOSING);
        }
    }

    @Override
    public void close() {
        close(NORMAL_CLOSURE, "");
    }

    /** Hangs up without a word. It never waits. */
    public void abort() {
        breakOff(new NetFailure(Kind.ABORTED, "The WebSocket was stopped", false, ExchangeStats.NONE, null));
    }

    /** Whether a message can be sent. */
    public boolean isOpen() {
        return !ended && !closeSent && brokenOff.get() == null;
    }

    /** With frames and the handshake. */
    public long bytesSent() {
        return wire.sent();
    }

    public long bytesReceived() {
        return wire.received();
    }

    private void send(int type, byte[] payload, Duration timeout) throws NetFailure {
        byte[] frame = WebSocketFrames.encode(type, payload);
        Watchdog.Watched limit = limit(timeout, "The server did not take the message");
        Watchdog.watch(limit);
        writing.lock();
        try {
            write(type, frame);
        } finally {
            writing.unlock();
            Watchdog.forget(limit);
        }
    }

    private void write(int type, byte[] frame) throws NetFailure {
        if (closeSent || (ended && type != WebSocketFrames.CLOSE)) {
            throw new NetFailure(Kind.CONNECTION_RESET, "The WebSocket is closed", true, ExchangeStats.NONE, null);
        }
        closeSent = type == WebSocketFrames.CLOSE;
        long writesBefore = wire.tcp().writes();
        try {
            wire.write(frame, 0, frame.length);
        } catch (IOException e) {
            NetFailure first = breakOff(failure(e, origin, ExchangeStats.NONE));
            throw new NetFailure(
                    first.kind(), first.getMessage(), wire.tcp().writes() == writesBefore, first.stats(), e);
        }
    }

    /** The listener hears of a failure, so nobody else needs to. */
    private void answer(int type, byte[] payload, Duration timeout) {
        try {
            send(type, payload, timeout);
        } catch (NetFailure e) {
            LoggerFactory.getLogger(WebSocket.class).debug("A control frame was not sent", e);
        }
    }

    private Watchdog.Watched limit(Duration timeout, String otherwise) {
        long start = System.nanoTime();
        return new Watchdog.Watched() {
            @Override
            public void abortIfOverdue() {
                if (Duration.ofNanos(System.nanoTime() - start).compareTo(timeout) >= 0) {
                    Watchdog.forget(this);
                    String message = otherwise + " within " + timeout.toMillis() + " ms";
                    breakOff(new NetFailure(Kind.TIMEOUT, message, false, ExchangeStats.NONE, null));
                }
            }
        };
    }

    /** Returns the first cause, which is the one that the listener hears. */
    private NetFailure breakOff(NetFailure cause) {
        NetFailure earlier = brokenOff.compareAndExchange(null, cause);
        wire.close();
        if (!ended) {
            SharedReader.call(incoming);
        }
        return earlier == null ? cause : earlier;
    }

    private static NetFailure failure(IOException cause, Origin origin, ExchangeStats stats) {
        Kind kind = Diagnosis.kindOf(cause, false);
        String text = kind == Kind.CONNECTION_RESET
                ? "The WebSocket's connection was lost"
                : Diagnosis.describe(kind, cause, origin, null);
        return new NetFailure(kind, text, false, stats, cause);
    }

    /** All that happens on the shared thread. */
    private final class Incoming implements SharedReader.Receiver, WebSocketFrames.Handler {
        private final WebSocketFrames frames = new WebSocketFrames();
        private byte @Nullable [] early;

        Incoming(byte[] early) {
            this.early = early;
        }

        @Override
        public boolean receive(byte[] scratch) {
            try {
                if (!ended) {
                    read(scratch);
                }
            } catch (IOException e) {
                fail(failure(e, origin, ExchangeStats.NONE));
            } catch (RuntimeException | Error e) {
                // Every other user's socket depends on this thread.
                fail(new NetFailure(Kind.OTHER, "A message could not be handled: " + e, false, ExchangeStats.NONE, e));
            }
            return !ended;
        }

        private void read(byte[] scratch) throws IOException {
            byte[] first = early;
            early = null;
            if (first != null) {
                frames.decode(first, first.length, this);
            }
            for (int turn = 0; turn < READS_IN_A_TURN && !ended; turn++) {
                int read = wire.readNow(scratch, 0, scratch.length);
                if (read < 0) {
                    throw new EOFException();
                } else if (read == 0) {
                    wire.trim();
                    return;
                }
                frames.decode(scratch, read, this);
            }
            SharedReader.call(this); // TLS may hold more, of which the socket shows nothing.
        }

        @Override
        public void text(String message) {
            listener.onText(message);
        }

        @Override
        public void binary(byte[] message) {
            listener.onBinary(message);
        }

        /** Only the latest of several pings needs an answer. */
        @Override
        public void ping(byte[] payload) {
            if (lastPing.getAndSet(payload) == null) {
                ANSWERS.execute(() ->
                        answer(WebSocketFrames.PONG, Objects.requireNonNull(lastPing.getAndSet(null)), ANSWERING));
            }
        }

        @Override
        public void close(int code, String reason) {
            end(code, reason, null);
            ANSWERS.execute(() -> {
                if (!closeSent) {
                    answer(WebSocketFrames.CLOSE, WebSocketFrames.closing(NORMAL_CLOSURE, ""), CLOSING);
                }
                wire.close();
            });
        }

        private void fail(NetFailure cause) {
            if (!ended) {
                end(ABNORMAL_CLOSURE, "", breakOff(cause));
            }
        }

        private void end(int code, String reason, @Nullable NetFailure failure) {
            ended = true;
            Watchdog.Watched limit = closing;
            if (limit != null) {
                Watchdog.forget(limit);
            }
            try {
                listener.onEnd(code, reason, failure);
            } catch (RuntimeException | Error e) {
                LoggerFactory.getLogger(WebSocket.class).warn("The end of a WebSocket could not be handled", e);
            }
        }
    }
}
