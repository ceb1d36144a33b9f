package dev.proofload.net.socket;

import dev.proofload.concurrent.Spares;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.concurrent.locks.ReentrantLock;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLEngineResult.HandshakeStatus;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import org.slf4j.LoggerFactory;

/**
 * TLS over another wire. It drives an engine, because Java's TLS socket cannot be read without waiting, and it keeps
 * no buffer while it is idle.
 */
public final class TlsWire extends Wire {
    private static final int SMALL = 2048;

    /** An engine writes only into a buffer that could hold the largest record, so writers borrow one. */
    private static final Spares<ByteBuffer> SPARE = new Spares<>();

    private final Wire under;
    private final SSLEngine engine;

    /** The reader too may have to write, such as when the server changes keys. */
    private final ReentrantLock writing = new ReentrantLock();

    private ByteBuffer encrypted = empty(0);
    private ByteBuffer plain = empty(0);

    private TlsWire(Wire under, SSLEngine engine) {
        this.under = under;
        this.engine = engine;
    }

    /** Returns when the server has passed the engine's checks. */
    public static TlsWire handshake(Wire under, SSLEngine engine) throws IOException {
        TlsWire wire = new TlsWire(under, engine);
        try {
            engine.beginHandshake();
            wire.serveEngine();
            while (engine.getHandshakeStatus() != HandshakeStatus.NOT_HANDSHAKING) {
                if (wire.decrypt(true) < 0) {
                    throw new SSLHandshakeException("the server closed the connection during the handshake");
                }
            }
            return wire;
        } catch (SSLException e) {
            wire.closeInOrder(); // The alert tells the server's log why.
            throw e;
        }
    }

    /** What ALPN agreed on, or empty. */
    public String protocol() {
        return Objects.toString(engine.getApplicationProtocol(), "");
    }

    @Override
    int receive(byte[] into, int offset, int length, boolean wait) throws IOException {
        while (!plain.hasRemaining()) {
            int progress = decrypt(wait);
            if (progress <= 0) {
                return progress;
            }
        }
        int count = Math.min(length, plain.remaining());
        plain.get(into, offset, count);
        return count;
    }

    @Override
    void transmit(byte[] bytes, int offset, int length) throws IOException {
        ByteBuffer source = ByteBuffer.wrap(bytes, offset, length);
        while (source.hasRemaining()) {
            if (encrypt(source).bytesProduced() == 0) {
                throw new IOException("the server has closed the connection");
            }
        }
    }

    @Override
    public TcpWire tcp() {
        return under.tcp();
    }

    @Override
    public void close() {
        under.close();
    }

    @Override
    public void closeInOrder() {
        try {
            engine.closeOutbound();
            encrypt(empty(0));
        } catch (IOException e) {
            LoggerFactory.getLogger(TlsWire.class).debug("The server was gone before our last alert", e);
        }
        under.closeInOrder();
    }

    @Override
    public void trim() {
        encrypted = trimmed(encrypted);
        plain = trimmed(plain);
        under.trim();
    }

    /** Positive after any progress, 0 when it would have to wait, and negative at the end. */
    private int decrypt(boolean wait) throws IOException {
        if (!encrypted.hasRemaining()) {
            return fill(wait);
        }
        SSLEngineResult result;
        if (plain.capacity() == 0) {
            plain = ByteBuffer.allocate(encrypted.remaining()).flip();
        }
        plain.compact();
        try {
            result = engine.unwrap(encrypted, plain);
        } finally {
            plain.flip();
        }
        return switch (result.getStatus()) {
            case CLOSED -> -1;
            case BUFFER_UNDERFLOW -> fill(wait);
            case BUFFER_OVERFLOW -> {
                plain = larger(plain);
                yield 1;
            }
            case OK -> {
                if (result.getHandshakeStatus() != HandshakeStatus.NOT_HANDSHAKING) {
                    serveEngine();
                }
                yield 1;
            }
        };
    }

    private int fill(boolean wait) throws IOException {
        if (encrypted.remaining() == encrypted.capacity()) {
            encrypted = larger(encrypted);
        }
        int kept = encrypted.compact().position();
        int read = under.receive(encrypted.array(), encrypted.arrayOffset() + kept, encrypted.remaining(), wait);
        encrypted.position(0).limit(kept + Math.max(read, 0));
        return read;
    }

    /** Does what the engine asks for, short of reading. */
    private void serveEngine() throws IOException {
        while (true) {
            HandshakeStatus wish = engine.getHandshakeStatus();
            if (wish == HandshakeStatus.NEED_TASK) {
                engine.getDelegatedTask().run();
                if (engine.getHandshakeStatus() == HandshakeStatus.NEED_UNWRAP) {
                    // What the task threw comes out only with the next call, and the server may send nothing more.
                    engine.unwrap(empty(0), empty(0));
                }
            } else if (wish != HandshakeStatus.NEED_WRAP) {
                return;
            } else if (encrypt(empty(0)).getStatus() != SSLEngineResult.Status.OK) {
                throw new SSLException("the connection was closed during the handshake");
            }
        }
    }

    private SSLEngineResult encrypt(ByteBuffer source) throws IOException {
        ByteBuffer borrowed = SPARE.take();
        int size = engine.getSession().getPacketBufferSize();
        ByteBuffer record = borrowed == null || borrowed.capacity() < size ? ByteBuffer.allocate(size) : borrowed;
        writing.lock();
        try {
            SSLEngineResult result = engine.wrap(source, record.clear());
            under.transmit(record.array(), 0, record.position());
            return result;
        } finally {
            writing.unlock();
            SPARE.give(record);
        }
    }

    private ByteBuffer larger(ByteBuffer buffer) {
        int size = buffer.capacity() == 0
                ? SMALL
                : Math.max(2 * buffer.capacity(), engine.getSession().getPacketBufferSize());
        return ByteBuffer.allocate(size).put(buffer).flip();
    }

    private static ByteBuffer trimmed(ByteBuffer buffer) {
        return buffer.hasRemaining() ? buffer : empty(0);
    }

    private static ByteBuffer empty(int capacity) {
        return ByteBuffer.allocate(capacity).flip();
    }
}
