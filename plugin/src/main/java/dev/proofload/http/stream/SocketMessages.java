package dev.proofload.http.stream;

import dev.proofload.net.ExchangeStats;
import dev.proofload.net.NetFailure;
import dev.proofload.net.client.WebReply;
import dev.proofload.net.client.WebSocket;
import dev.proofload.run.recorder.Meters;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * What one WebSocket has received and its user has not looked at. Past a limit the oldest messages are dropped. One thread
 * fills it, and the user's takes from it.
 */
public final class SocketMessages implements WebSocket.Listener {
    static final int MOST_BYTES = 2 << 20;

    private static final int BYTES_PER_MESSAGE = 64;

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private final Deque<Message> unread = new ArrayDeque<>(2);
    private final Meters.Counter received;
    private final Meters.Counter droppedInRun;
    private long bytes;
    private long dropped;
    private volatile @Nullable End end;
    private volatile ExchangeStats handshake = ExchangeStats.NONE;

    /** A text, in UTF-8, or a binary message. */
    public static final class Message {
        private final byte[] body;
        private final long arrivedAt = System.nanoTime();

        Message(byte[] body) {
            this.body = body;
        }

        public byte[] body() {
            return body;
        }

        public long arrivedAt() {
            return arrivedAt;
        }
    }

    /** How the socket ended. The failure is null when the server sent a close frame. */
    public record End(int code, String reason, @Nullable NetFailure failure) {
        private static final int NO_CODE = 1005;

        public boolean isNormal() {
            return failure == null && (code == WebSocket.NORMAL_CLOSURE || code == NO_CODE);
        }

        public String describe() {
            return failure != null
                    ? failure.getMessage()
                    : "The server closed the WebSocket with code " + code
                            + (reason.isEmpty() ? "" : " (" + reason + ")");
        }
    }

    public SocketMessages(Meters meters) {
        received = meters.counter(WebSocketSection.RECEIVED);
        droppedInRun = meters.counter(WebSocketSection.DROPPED);
    }

    @Override
    public void onOpen(WebReply reply) {
        handshake = reply.stats();
    }

    @Override
    public void onText(String message) {
        onBinary(message.getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public void onBinary(byte[] message) {
        received.increment();
        lock.lock();
        try {
            unread.add(new Message(message));
            bytes += message.length + BYTES_PER_MESSAGE;
            while (bytes > MOST_BYTES && unread.size() > 1) {
                removeOldest();
                dropped++;
                droppedInRun.increment();
            }
            changed.signal();
        } finally {
            lock.unlock();
        }
    }

    @Override
    public void onEnd(int code, String reason, @Nullable NetFailure failure) {
        lock.lock();
        try {
            end = new End(code, reason, failure);
            changed.signal();
        } finally {
            lock.unlock();
        }
    }

    /** The oldest message. Null once the deadline has passed, or the socket has ended and none is left. */
    public @Nullable Message take(long deadline) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            long left = deadline - System.nanoTime();
            while (unread.isEmpty() && end == null && left > 0) {
                left = changed.awaitNanos(left);
            }
            // The server is not to blame when this thread wakes late.
            return unread.isEmpty() || unread.element().arrivedAt() - deadline > 0 ? null : removeOldest();
        } finally {
            lock.unlock();
        }
    }

    public long dropped() {
        lock.lock();
        try {
            return dropped;
        } finally {
            lock.unlock();
        }
    }

    /** Null while the socket lasts. */
    public @Nullable End end() {
        return end;
    }

    public ExchangeStats handshake() {
        return handshake;
    }

    private Message removeOldest() {
        Message oldest = unread.remove();
        bytes -= oldest.body().length + BYTES_PER_MESSAGE;
        return oldest;
    }
}
