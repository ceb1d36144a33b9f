package dev.proofload.net.client;

import dev.proofload.net.socket.Wire;
import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.apache.hc.core5.http2.frame.FrameConsts;
import org.apache.hc.core5.http2.frame.FrameType;
import org.apache.hc.core5.http2.frame.RawFrame;
import org.apache.hc.core5.util.ByteArrayBuffer;
import org.jetbrains.annotations.Nullable;

/**
 * Reads and writes HTTP/2 frames. HttpCore 5.4's own blocking buffers hold 32 KB a connection, and misread a stream id
 * past 65,535.
 */
final class Http2Frames {
    static final int LARGEST = FrameConsts.MIN_FRAME_SIZE;

    static final byte[] PREFACE = "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n".getBytes(StandardCharsets.US_ASCII);

    private final Wire wire;
    private final ByteBuffer input = ByteBuffer.allocate(2048).flip();
    private @Nullable ByteArrayBuffer output;
    private boolean greeted;

    Http2Frames(Wire wire) {
        this.wire = wire;
        output().append(PREFACE, 0, PREFACE.length);
    }

    /** Whether a frame has begun to arrive. It does not wait. */
    boolean hasInput(boolean askTheSocket) throws IOException {
        return input.hasRemaining() || (askTheSocket && fill(wire.readNow(input.array(), 0, input.capacity())));
    }

    RawFrame read() throws IOException {
        ByteBuffer head = readFully(FrameConsts.HEAD_LEN);
        int length = head.getInt(0) >>> 8;
        int type = head.get(3) & 0xff;
        if (!greeted && type != FrameType.SETTINGS.getValue()) {
            throw new ProtocolException("it does not speak HTTP/2; set httpVersion to 1.1 or auto");
        }
        greeted = true;
        if (length > LARGEST) {
            throw new ProtocolException("it has a frame of " + length + " bytes");
        }
        return new RawFrame(type, head.get(4) & 0xff, head.getInt(5) & Integer.MAX_VALUE, readFully(length));
    }

    /** It leaves with the next {@link #flush}. */
    void add(RawFrame frame) {
        ByteBuffer head = ByteBuffer.allocate(FrameConsts.HEAD_LEN)
                .putInt(frame.getLength() << 8 | frame.getType())
                .put((byte) frame.getFlags())
                .putInt(frame.getStreamId());
        output().append(head.array(), 0, FrameConsts.HEAD_LEN);
        ByteBuffer payload = frame.getPayload();
        if (payload != null) {
            output().append(payload);
        }
    }

    void flush() throws IOException {
        ByteArrayBuffer pending = output;
        output = null;
        if (pending != null) {
            wire.write(pending.array(), 0, pending.length());
        }
    }

    private ByteArrayBuffer output() {
        if (output == null) {
            output = new ByteArrayBuffer(256);
        }
        return output;
    }

    private ByteBuffer readFully(int length) throws IOException {
        byte[] bytes = new byte[length];
        for (int done = 0; done < length; ) {
            if (input.hasRemaining()) {
                int count = Math.min(length - done, input.remaining());
                input.get(bytes, done, count);
                done += count;
            } else if (length - done >= input.capacity()) {
                done += requireOpen(wire.read(bytes, done, length - done));
            } else {
                fill(wire.read(input.array(), 0, input.capacity()));
            }
        }
        return ByteBuffer.wrap(bytes);
    }

    private boolean fill(int read) throws EOFException {
        return input.position(0).limit(requireOpen(read)).hasRemaining();
    }

    private static int requireOpen(int read) throws EOFException {
        if (read < 0) {
            throw new EOFException("The server closed the connection before the reply's end");
        }
        return read;
    }
}
