package dev.proofload.net.socket;

import dev.proofload.net.fault.BlockingFilter;
import dev.proofload.net.fault.FaultFilter;
import dev.proofload.net.fault.NetworkFaults;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.channels.UnsupportedAddressTypeException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jetbrains.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A socket. It blocks with no timeout, so that a request and its reply are one system call each. Interrupting the
 * thread that waits on it closes it. While a network fault is on, its bytes go through a {@link BlockingFilter}.
 */
public final class TcpWire extends Wire {
    /** Java keeps a native buffer for each thread, as large as the most that it moved at once. */
    private static final int MOST_AT_ONCE = 32 << 10;

    private static final long FULL_PAUSE_NANOS = 1_000_000;

    private final SocketChannel channel;
    private final BlockingFilter reads;
    private final FaultFilter faults;
    private volatile SharedReader.@Nullable Receiver receiver;
    private volatile boolean wakeUpDue;
    private boolean readsAreHeld;
    private volatile @Nullable Selector selector;
    private long writes;

    /** Not connected yet, so that another thread can close it while it connects. */
    TcpWire(NetworkFaults network) throws IOException {
        channel = SocketChannel.open();
        reads = new BlockingFilter(network, new Unfiltered());
        faults = reads.filter();
    }

    /** Waits this many milliseconds, or with 0 for as long as the system does. */
    void connect(InetSocketAddress server, @Nullable InetAddress source, int millis) throws IOException {
        reads.awaitConnect(0);
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
        try {
            if (source != null) {
                channel.bind(new InetSocketAddress(source, 0));
            }
            if (millis == 0) {
                channel.connect(server);
            } else {
                channel.socket().connect(server, millis);
            }
        } catch (UnsupportedAddressTypeException e) {
            throw new ConnectException("IPv6 is turned off on this machine or in this Java");
        }
    }

    /** From here on only {@link #readNow} may read. */
    void register(Selector readers, SharedReader.Receiver reader) throws IOException {
        selector = readers;
        channel.configureBlocking(false);
        channel.register(readers, SelectionKey.OP_READ, reader);
        receiver = reader;
        faults.setLasting(true);
    }

    public FaultFilter faults() {
        return faults;
    }

    /** Grows with each write of which bytes may have left. One that the system refused outright does not count. */
    public long writes() {
        return writes;
    }

    @Override
    int receive(byte[] into, int offset, int length, boolean wait) throws IOException {
        if (wait) {
            return reads.read(into, offset, length, 0);
        } else if (selector == null) {
            return reads.readIdle(into, offset, length, BlockingFilter.NO_WAIT);
        }
        int read = reads.read(into, offset, length, BlockingFilter.NO_WAIT);
        if (readsAreHeld || faults.isHolding()) {
            readsAreHeld = faults.isHolding();
            watchHeldReads();
        }
        return read;
    }

    /** The selector knows nothing of what is held, so a timer calls the receiver when that is due. */
    private void watchHeldReads() throws ClosedChannelException {
        try {
            Optional.ofNullable(channel.keyFor(selector))
                    .orElseThrow(ClosedChannelException::new)
                    .interestOps(faults.wantsMore() ? SelectionKey.OP_READ : 0);
        } catch (CancelledKeyException e) {
            throw new ClosedChannelException();
        }
        long nanos = faults.nanosUntilDue();
        if (nanos != FaultFilter.NEVER && !wakeUpDue) {
            wakeUpDue = true;
            CompletableFuture.delayedExecutor(nanos, TimeUnit.NANOSECONDS, Runnable::run)
                    .execute(this::wakeReceiver);
        }
    }

    @Override
    void transmit(byte[] bytes, int offset, int length) throws IOException {
        if (!faults.isClear() && !faults.passesWrite()) {
            writes++; // A sender cannot tell that its bytes got nowhere.
            return;
        }
        for (int done = 0; done < length; ) {
            int written;
            try {
                written = channel.write(ByteBuffer.wrap(bytes, offset + done, Math.min(length - done, MOST_AT_ONCE)));
            } catch (ClosedChannelException e) {
                writes++; // An interrupt is also reported for a write that went through.
                throw faults.explain(e);
            }
            writes++;
            done += written;
            if (written == 0) {
                // Only a registered socket gets here, and only while its server reads too slowly.
                reads.pause(FULL_PAUSE_NANOS);
            }
        }
    }

    @Override
    public TcpWire tcp() {
        return this;
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            LoggerFactory.getLogger(TcpWire.class).debug("A socket did not close cleanly", e);
        }
        reads.closed();
        Selector readers = selector;
        if (readers != null) {
            readers.wakeup(); // A registered socket only closes in the selector's next round.
        }
    }

    private void wakeReceiver() {
        wakeUpDue = false;
        SharedReader.Receiver reader = receiver;
        if (reader != null) {
            SharedReader.call(reader);
        }
    }

    private final class Unfiltered implements BlockingFilter.Source {
        @Override
        public int readWithin(byte[] into, int offset, int length, int millis) throws IOException {
            int most = Math.min(length, MOST_AT_ONCE);
            if (millis > 0) {
                channel.socket().setSoTimeout(millis);
                return channel.socket().getInputStream().read(into, offset, most);
            }
            ByteBuffer buffer = ByteBuffer.wrap(into, offset, most);
            if (millis == 0 || selector != null) {
                return channel.read(buffer);
            }
            channel.configureBlocking(false);
            int read = channel.read(buffer);
            channel.configureBlocking(true);
            return read;
        }

        @Override
        public boolean isOpen() {
            return channel.isOpen();
        }

        @Override
        public void close() {
            TcpWire.this.close();
        }

        @Override
        public void reset() {
            try {
                channel.setOption(StandardSocketOptions.SO_LINGER, 0);
            } catch (IOException e) {
                LoggerFactory.getLogger(TcpWire.class).debug("A socket was closed before it could be reset", e);
            }
            close();
            wakeReceiver();
        }
    }
}
