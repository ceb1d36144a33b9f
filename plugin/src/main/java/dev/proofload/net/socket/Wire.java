package dev.proofload.net.socket;

import java.io.IOException;
import java.io.InputStream;

/**
 * A connection's bytes, in both directions. One thread reads at a time and one writes. No call has a timeout: {@link
 * #close} may come from any thread, never blocks, and makes a waiting call throw.
 */
public abstract class Wire extends InputStream {
    private long sent;
    private long received;

    Wire() {}

    abstract int receive(byte[] into, int offset, int length, boolean wait) throws IOException;

    abstract void transmit(byte[] bytes, int offset, int length) throws IOException;

    /** The socket at the bottom. */
    public abstract TcpWire tcp();

    @Override
    public abstract void close();

    /** Closes an idle connection as its protocol asks. For the thread that owns it. */
    public void closeInOrder() {
        close();
    }

    /** Lets go of large buffers, for as long as the user thinks. For the thread that reads. */
    public void trim() {}

    @Override
    public final int read(byte[] into, int offset, int length) throws IOException {
        return length == 0 ? 0 : count(receive(into, offset, length, true));
    }

    @Override
    public final int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    /** Does not wait: 0 when nothing has arrived, and -1 when the server has closed. */
    public final int readNow(byte[] into, int offset, int length) throws IOException {
        return count(receive(into, offset, length, false));
    }

    public final void write(byte[] bytes, int offset, int length) throws IOException {
        transmit(bytes, offset, length);
        sent += length;
    }

    public final long sent() {
        return sent;
    }

    public final long received() {
        return received;
    }

    private int count(int read) {
        received += Math.max(read, 0);
        return read;
    }
}
