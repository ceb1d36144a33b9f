package dev.proofload.net.fault;

import dev.proofload.net.fault.NetworkFault.Effect;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Applies the faults to one connection's bytes, below TLS and whatever the protocol. It does no I/O and never waits:
 * the connection asks before it connects and writes, hands over what it reads, and takes that back when it is due.
 * Once a byte is lost nothing more is delivered, so no reply can be taken for another request's. Safe for any thread.
 */
public final class FaultFilter {
    /** What {@link #nanosUntilDue} gives when nothing is on its way. */
    public static final long NEVER = Long.MAX_VALUE;

    /** As with TCP's window, the server has to wait when this much is on its way. */
    private static final int MOST_HELD_BYTES = 4 << 20;

    private static final int BYTES_PER_PIECE = 96;

    /** The connection. */
    public interface Target {
        /** Closes it with a TCP reset, and fails whoever waits on it. Any thread calls this, so it must not wait. */
        void reset();

        /** A connect that got no answer may ask again. */
        default void effectChanged() {}
    }

    /** No bytes stand for the server's close. */
    private record Piece(ByteBuffer bytes, long dueAt) {}

    private final NetworkFaults faults;
    private final Target target;
    private final Queue<Piece> held = new ArrayDeque<>(0);
    private volatile boolean holding;
    private volatile boolean wasReset;
    private volatile boolean lasting;
    private long heldBytes;
    private boolean established;
    private boolean lostBytes;
    private boolean lostWrites;
    private boolean serverClosed;

    FaultFilter(NetworkFaults faults, Target target) {
        this.faults = faults;
        this.target = target;
    }

    /** What a connection that a fault has reset fails with. */
    static SocketException resetFailure() {
        return new SocketException("Connection reset by a network fault");
    }

    /** False while an attempt would get no answer; ask again when the effect has changed. */
    boolean mayConnect() throws ConnectException {
        boolean silent = faults.current().effect() == Effect.BLACKHOLE;
        if (silent) {
            faults.noteAction();
        } else {
            faults.requireAccepted();
        }
        return !silent;
    }

    /** The handshakes are over. Their replies are not dropped or reset, or no request would get to the server. */
    public synchronized void noteEstablished() {
        established = true;
    }

    /** Whether it carries a session or a stream, which a refusal cuts because it would never finish. */
    public void setLasting(boolean lasts) {
        lasting = lasts;
        if (lasts && isToBeCut()) {
            reset();
        }
    }

    /** A request has been sent, and its sender is about to wait. */
    void noteWaiting() {
        if (!faults.areOff() && isToBeReset()) {
            reset();
        }
    }

    /** Whether bytes may go straight through, in both directions. It is all that is asked while no fault is on. */
    public boolean isClear() {
        return faults.areOff() && !holding;
    }

    /** Whether the next bytes must come from {@link #take}. */
    public boolean isHolding() {
        return holding;
    }

    /** False when the bytes are to be thrown away as if they had been sent. */
    public synchronized boolean passesWrite() throws SocketException {
        requireIntact();
        if (lostWrites || faults.current().effect() == Effect.BLACKHOLE) {
            lostWrites = true;
            lose();
        }
        return !lostWrites;
    }

    /** Takes over what was read. An empty array says that the server has closed. */
    synchronized void arrived(byte[] bytes) {
        NetworkFault fault = faults.current();
        serverClosed = bytes.length == 0;
        if (lostBytes || drops(fault.effect())) {
            lose();
            return;
        }
        if (!fault.delay().isZero()) {
            faults.noteAction();
        }
        held.add(new Piece(
                ByteBuffer.wrap(bytes), System.nanoTime() + fault.delay().toNanos()));
        heldBytes += bytes.length + BYTES_PER_PIECE;
        holding = true;
    }

    /**
     * Gives what has arrived, in order: the number of bytes, 0 for none yet, or -1 for the server's close.
     *
     * @param early whether to give it before it is due
     */
    synchronized int take(byte[] into, int offset, int length, boolean early) throws SocketException {
        requireIntact();
        Piece next = held.peek();
        if (next == null || (!early && nanosUntilDue() > 0)) {
            return 0;
        }
        if (!next.bytes().hasRemaining()) {
            return -1;
        }
        int count = Math.min(length, next.bytes().remaining());
        next.bytes().get(into, offset, count);
        if (!next.bytes().hasRemaining()) {
            heldBytes -= held.remove().bytes().capacity() + BYTES_PER_PIECE;
            holding = lostBytes || !held.isEmpty();
        }
        return count;
    }

    public synchronized long nanosUntilDue() {
        Piece next = held.peek();
        return next == null ? NEVER : Math.max(0, next.dueAt() - System.nanoTime());
    }

    /** Whether to go on reading from the socket. */
    public synchronized boolean wantsMore() {
        return !serverClosed && heldBytes < MOST_HELD_BYTES;
    }

    public boolean wasReset() {
        return wasReset;
    }

    /** The socket of a connection that a fault has reset only says that it is closed. */
    public IOException explain(IOException failure) {
        return wasReset ? resetFailure() : failure;
    }

    void close() {
        faults.forget(this);
    }

    void effectChanged() {
        boolean cut;
        synchronized (this) {
            cut = isToBeReset()
                    || isToBeCut()
                    || (lostBytes && !drops(faults.current().effect()));
        }
        if (cut) {
            reset();
        } else {
            target.effectChanged();
        }
    }

    private synchronized boolean isToBeCut() {
        return established && lasting && faults.isRefusing();
    }

    private synchronized boolean isToBeReset() {
        return established && faults.current().effect() == Effect.RESET;
    }

    private boolean drops(Effect effect) {
        return effect == Effect.BLACKHOLE || (established && (effect == Effect.DROP_REPLIES || effect == Effect.RESET));
    }

    private void lose() {
        lostBytes = true;
        holding = true;
        faults.noteAction();
    }

    private void requireIntact() throws SocketException {
        if (wasReset) {
            throw resetFailure();
        }
    }

    private void reset() {
        synchronized (this) {
            if (wasReset) {
                return;
            }
            wasReset = true;
            lose();
        }
        target.reset();
    }
}
