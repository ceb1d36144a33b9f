package dev.proofload.net.client;

import dev.proofload.net.NetFailure;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jetbrains.annotations.Nullable;

/** A reply's body. Its end completes the exchange, after which the connection belongs to the next one. */
final class ReplyStream extends InputStream {
    private final Exchange exchange;
    private final PooledConnection connection;
    private final @Nullable Decompressor decompressor;
    private boolean ended;
    private boolean lasting;

    ReplyStream(Exchange exchange, PooledConnection connection, List<String> encodings) {
        this.exchange = exchange;
        this.connection = connection;
        decompressor = encodings.isEmpty() || connection.isAtEnd() ? null : new Decompressor(connection, encodings);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws NetFailure {
        if (isAtEnd() || length == 0) {
            return ended ? -1 : 0;
        }
        try {
            // A decompressor can give gigabytes without touching the socket, whose closing would stop it.
            exchange.requireRunning();
            int read = decompressor == null
                    ? connection.read(into, offset, length)
                    : decompressor.read(into, offset, length);
            if (read < 0) {
                drain();
            }
            return isAtEnd() && read <= 0 ? -1 : read;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public int read() throws NetFailure {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    /** Itself, for a reader that stays for as long as the server sends. */
    ReplyStream lasting() {
        if (!ended) {
            lasting = true;
            connection.wire().tcp().faults().setLasting(true);
        }
        return this;
    }

    /** Notices an end that needs no further read. */
    boolean isAtEnd() {
        if (!ended && decompressor == null && connection.isAtEnd()) {
            end();
        }
        return ended;
    }

    /** Passes over the rest as it travels. */
    void drain() throws NetFailure {
        if (ended) {
            return;
        }
        try {
            byte[] unwanted = new byte[1];
            while (!connection.isAtEnd() && connection.read(unwanted, 0, unwanted.length) >= 0) {
                unwanted = unwanted.length == 1 ? new byte[32 << 10] : unwanted;
            }
            end();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        exchange.abort();
        closeDecompressor();
    }

    private void end() {
        ended = true;
        if (lasting) {
            connection.wire().tcp().faults().setLasting(false);
        }
        exchange.complete(connection);
        closeDecompressor();
    }

    private NetFailure failure(IOException cause) {
        closeDecompressor();
        return cause instanceof NetFailure known ? known : exchange.fail(cause);
    }

    private void closeDecompressor() {
        if (decompressor != null) {
            decompressor.close();
        }
    }
}
