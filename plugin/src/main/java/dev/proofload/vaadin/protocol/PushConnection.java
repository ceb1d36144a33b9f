package dev.proofload.vaadin.protocol;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One push connection, until it ends. Another thread fills its inbox and wakes the user, whose own thread
 * empties it; neither waits for the other.
 */
abstract class PushConnection implements AutoCloseable {
    /** The tracking id of a client that the server does not know yet. */
    static final String NEW = "0";

    private static final Pattern HANDSHAKE = Pattern.compile("([\\w-]+)\\|\\d*\\|.*", Pattern.DOTALL);

    private final PushFrames frames = new PushFrames();
    private final Queue<byte[]> inbox = new ConcurrentLinkedQueue<>();
    private final AtomicLong inboxBytes = new AtomicLong();
    private final AtomicReference<@Nullable Exception> ending = new AtomicReference<>();
    private final Runnable wake;
    private volatile String trackingId;
    private volatile boolean established;

    PushConnection(String trackingId, Runnable wake) {
        this.trackingId = trackingId;
        this.wake = wake;
    }

    /** Lets go of the socket. It may be called twice, and from any thread unless in order, which may wait. */
    abstract void hangUp(boolean inOrder);

    /** Sees each message as it arrives, on the thread that reads. */
    void arrived(byte[] message) {}

    final String trackingId() {
        return trackingId;
    }

    final boolean isEstablished() {
        return established;
    }

    /** Why it ended: a {@link VaadinFailure} if the server talks nonsense, otherwise an {@link IOException}. */
    final @Nullable Exception ending() {
        return ending.get();
    }

    final int waiting() {
        return inbox.size();
    }

    final boolean hasNews() {
        return !inbox.isEmpty();
    }

    final byte[] take() {
        byte[] message = inbox.remove();
        inboxBytes.addAndGet(-message.length);
        return message;
    }

    /** The server greets only a new client, so a returning one is there once it has connected. */
    final void connected() {
        if (!trackingId.equals(NEW)) {
            established = true;
            wake.run();
        }
    }

    final void read(CharSequence piece) {
        try {
            if (ending() == null) {
                frames.read(piece, this::deliver);
            }
        } catch (VaadinFailure nonsense) {
            end(nonsense);
        }
    }

    final void end(Exception cause) {
        ending.compareAndSet(null, cause);
        hangUp(false);
        wake.run();
    }

    @Override
    public final void close() {
        ending.compareAndSet(null, new IOException("closed"));
        hangUp(true);
    }

    private void deliver(String payload) {
        Matcher handshake = HANDSHAKE.matcher(payload);
        if (trackingId.equals(NEW) && handshake.matches()) {
            trackingId = handshake.group(1);
            connected();
        } else if (!payload.isBlank() && !payload.equals("X")) {
            byte[] message = payload.getBytes(StandardCharsets.UTF_8);
            if (inboxBytes.addAndGet(message.length) > Replies.MAX_BYTES) {
                throw new VaadinFailure(
                        FailureKind.BAD_REPLY,
                        "the pushed messages that wait for this user are past the limit of " + (Replies.MAX_BYTES >> 20)
                                + " MiB");
            }
            arrived(message);
            inbox.add(message);
            wake.run();
        }
    }
}
