package dev.proofload.net.fault;

import java.io.IOException;
import java.net.SocketTimeoutException;
import java.nio.channels.ClosedChannelException;
import java.util.Arrays;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A {@link FaultFilter} for a connection whose user waits on it. One thread reads at a time. Each wait ends when any
 * thread closes the connection, and an interrupt closes it.
 */
public final class BlockingFilter {
    /** As a time to wait: only take what is there. */
    public static final int NO_WAIT = -1;

    /** The socket. */
    public interface Source extends FaultFilter.Target {
        /** Waits this many milliseconds for bytes, or with 0 for as long as it takes, and then throws a timeout. */
        int readWithin(byte[] into, int offset, int length, int millis) throws IOException;

        boolean isOpen();

        void close() throws IOException;
    }

    private final Source socket;
    private final FaultFilter filter;
    private final Semaphore changes = new Semaphore(0);
    private @Nullable IOException heldFailure;

    public BlockingFilter(NetworkFaults faults, Source socket) {
        this.socket = socket;
        filter = faults.filter(new FaultFilter.Target() {
            @Override
            public void reset() {
                socket.reset();
            }

            @Override
            public void effectChanged() {
                changes.release();
            }
        });
    }

    public FaultFilter filter() {
        return filter;
    }

    /** Returns when a connect may be tried. It waits for as long as {@link Source#readWithin} would. */
    public void awaitConnect(int millis) throws IOException {
        long start = System.nanoTime();
        while (!filter.mayConnect()) {
            pause(nanosLeft(start, millis, "Connect timed out"));
        }
    }

    /** Reads as the socket would on a network with the faults that are on, and waits as {@link Source#readWithin}. */
    public int read(byte[] into, int offset, int length, int millis) throws IOException {
        try {
            if (millis != NO_WAIT) {
                filter.noteWaiting();
            }
            long start = millis > 0 ? System.nanoTime() : 0;
            if (!filter.isHolding()) {
                int read = socket.readWithin(into, offset, length, millis);
                if (read == 0 || filter.isClear()) {
                    return read;
                }
                hold(into, offset, read);
            } else if (millis == NO_WAIT && filter.wantsMore()) {
                holdMore(into, offset, length, NO_WAIT);
            }
            return millis == NO_WAIT ? take(into, offset, length, false) : await(into, offset, length, start, millis);
        } catch (IOException e) {
            throw filter.explain(e);
        }
    }

    /** What an idle connection has to read is no reply, and arrived at a time that nobody knows. So it is let through. */
    public int readIdle(byte[] into, int offset, int length, int millis) throws IOException {
        try {
            return filter.isHolding()
                    ? take(into, offset, length, true)
                    : socket.readWithin(into, offset, length, millis);
        } catch (IOException e) {
            throw filter.explain(e);
        }
    }

    /** Waits for at most this long. */
    public void pause(long nanos) throws IOException {
        try {
            boolean unused = changes.tryAcquire(socket.isOpen() ? nanos : 0, TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            socket.close();
        }
        requireOpen();
    }

    /** The socket has been closed. */
    public void closed() {
        filter.close();
        changes.release();
    }

    /** Reads on meanwhile, so that each byte is delayed from its own arrival and the delays do not add up. */
    private int await(byte[] into, int offset, int length, long start, int millis) throws IOException {
        int due;
        while ((due = take(into, offset, length, false)) == 0) {
            long nanos = Math.min(filter.nanosUntilDue(), nanosLeft(start, millis, "Read timed out"));
            if (filter.wantsMore()) {
                holdMore(into, offset, length, (int) Math.min(nanos / 1_000_000 + 1, Integer.MAX_VALUE));
            } else {
                pause(nanos);
            }
        }
        return due;
    }

    private void holdMore(byte[] scratch, int offset, int length, int millis) throws IOException {
        try {
            int read = socket.readWithin(scratch, offset, length, millis);
            if (read != 0) {
                hold(scratch, offset, read);
            }
        } catch (IOException e) {
            requireOpen();
            if (!(e instanceof SocketTimeoutException)) {
                heldFailure = e;
                hold(scratch, offset, -1);
            }
        }
    }

    private void hold(byte[] bytes, int offset, int read) {
        filter.arrived(Arrays.copyOfRange(bytes, offset, offset + Math.max(read, 0)));
    }

    private int take(byte[] into, int offset, int length, boolean early) throws IOException {
        requireOpen();
        int count = filter.take(into, offset, length, early);
        if (count < 0 && heldFailure != null) {
            throw heldFailure;
        }
        return count;
    }

    private void requireOpen() throws ClosedChannelException {
        if (!socket.isOpen()) {
            throw new ClosedChannelException();
        }
    }

    private static long nanosLeft(long start, int millis, String otherwise) throws SocketTimeoutException {
        long left = millis == 0 ? FaultFilter.NEVER : millis * 1_000_000L - (System.nanoTime() - start);
        if (left <= 0) {
            throw new SocketTimeoutException(otherwise);
        }
        return left;
    }
}
