package dev.proofload.jmeter.network;

import dev.proofload.net.fault.BlockingFilter;
import dev.proofload.net.fault.FaultFilter;
import dev.proofload.net.fault.NetworkFaults;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.net.SocketAddress;
import org.slf4j.LoggerFactory;

/** A socket of JMeter's HTTP client, on which the network faults act. Any thread may close it. */
final class FaultySocket extends Socket {
    /** With this timeout the client looks whether the server has closed an idle connection. */
    private static final int STALE_CHECK_MILLIS = 1;

    private final BlockingFilter reads;
    private final FaultFilter filter;
    private volatile int timeout;

    FaultySocket(NetworkFaults faults) {
        reads = new BlockingFilter(faults, new Unfiltered());
        filter = reads.filter();
    }

    void noteEstablished() {
        filter.noteEstablished();
    }

    @Override
    public void connect(SocketAddress server, int millis) throws IOException {
        try {
            reads.awaitConnect(millis);
            super.connect(server, millis);
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    @Override
    public synchronized void setSoTimeout(int millis) {
        timeout = millis;
    }

    @Override
    public synchronized int getSoTimeout() {
        return timeout;
    }

    @Override
    public InputStream getInputStream() {
        return new InputStream() {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                return timeout == STALE_CHECK_MILLIS && !filter.isHolding()
                        ? reads.readIdle(into, offset, length, timeout)
                        : reads.read(into, offset, length, timeout);
            }

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
            }

            @Override
            public int available() throws IOException {
                return filter.isClear() ? FaultySocket.super.getInputStream().available() : 0;
            }

            @Override
            public void close() throws IOException {
                FaultySocket.this.close();
            }
        };
    }

    @Override
    public OutputStream getOutputStream() {
        return new OutputStream() {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                if (filter.isClear() || filter.passesWrite()) {
                    FaultySocket.super.getOutputStream().write(bytes, offset, length);
                }
            }

            @Override
            public void write(int one) throws IOException {
                write(new byte[] {(byte) one}, 0, 1);
            }

            @Override
            public void close() throws IOException {
                FaultySocket.this.close();
            }
        };
    }

    @Override
    public synchronized void close() throws IOException {
        try {
            super.close();
        } finally {
            reads.closed();
        }
    }

    private final class Unfiltered implements BlockingFilter.Source {
        @Override
        public int readWithin(byte[] into, int offset, int length, int millis) throws IOException {
            FaultySocket.super.setSoTimeout(millis);
            return FaultySocket.super.getInputStream().read(into, offset, length);
        }

        @Override
        public boolean isOpen() {
            return !isClosed();
        }

        @Override
        public void close() throws IOException {
            FaultySocket.this.close();
        }

        @Override
        public void reset() {
            try (Socket closing = FaultySocket.this) {
                closing.setSoLinger(true, 0);
            } catch (IOException e) {
                LoggerFactory.getLogger(FaultySocket.class).debug("A socket was closed before it could be reset", e);
            }
        }
    }
}
