package dev.proofload.net.client;

import dev.proofload.net.Headers;
import dev.proofload.net.Origin;
import dev.proofload.net.RequestBody;
import dev.proofload.net.WebRequest;
import dev.proofload.net.socket.Wire;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.SocketException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import org.apache.hc.core5.http2.H2Error;
import org.apache.hc.core5.http2.config.H2Param;
import org.apache.hc.core5.http2.config.H2Setting;
import org.apache.hc.core5.http2.frame.DefaultFrameFactory;
import org.apache.hc.core5.http2.frame.FrameFactory;
import org.apache.hc.core5.http2.frame.FrameFlag;
import org.apache.hc.core5.http2.frame.FrameType;
import org.apache.hc.core5.http2.frame.RawFrame;
import org.apache.hc.core5.util.ByteArrayBuffer;
import org.jetbrains.annotations.Nullable;

/**
 * HTTP/2 with one stream at a time, which is all that a user who waits for each reply needs. So no thread of its own
 * reads it, and what the server sent while it was idle is taken in just before the next request.
 */
final class Http2Connection extends PooledConnection {
    private static final FrameFactory FRAMES = DefaultFrameFactory.INSTANCE;
    private static final int FIRST_WINDOW = 65_535;

    /** What the server may send ahead of our reading, on a stream and on the connection. */
    private static final int WINDOW = 6 << 20;

    private final Http2Frames frames;
    private final Http2Headers compression = new Http2Headers();
    private final Queue<ByteBuffer> data = new ArrayDeque<>(2);
    private long connectionWindow = FIRST_WINDOW;
    private long initialWindow = FIRST_WINDOW;
    private int connectionRead;
    private boolean goingAway;
    private int nextStream = 1;

    /** 0 between exchanges. */
    private int stream;

    private long streamWindow;
    private int streamRead;
    private long queued;
    private long bodyBytes;
    private boolean bodyExpected;
    private boolean ended;
    private @Nullable Head head;

    private Http2Connection(Origin origin, Wire wire) {
        super(origin, wire);
        frames = new Http2Frames(wire);
        frames.add(FRAMES.createSettings(
                new H2Setting(H2Param.ENABLE_PUSH, 0), new H2Setting(H2Param.INITIAL_WINDOW_SIZE, WINDOW)));
        frames.add(FRAMES.createWindowUpdate(0, WINDOW));
    }

    /** Its type keeps this class from being loaded for HTTP/1.1. */
    static PooledConnection over(Origin origin, Wire wire) {
        return new Http2Connection(origin, wire);
    }

    @Override
    Head send(WebRequest request, Headers headers) throws IOException {
        stream = 0;
        while (frames.hasInput(needsLook())) {
            takeFrame();
        }
        if (goingAway) {
            throw new SocketException("The server had closed the connection");
        }
        openStream(request, headers);
        sendBody(request.body());
        while (head == null) {
            takeFrame();
        }
        bodyExpected = hasBody(request, head.status());
        return head;
    }

    @Override
    int read(byte[] into, int offset, int length) throws IOException {
        while (data.isEmpty() && !ended) {
            takeFrame();
        }
        ByteBuffer next = data.peek();
        if (next == null) {
            if (!hasAnnouncedLength()) {
                throw new ProtocolException(
                        "its body has " + bodyBytes + " bytes, which its Content-Length does not say");
            }
            return -1;
        }
        int count = Math.min(length, next.remaining());
        next.get(into, offset, count);
        if (!next.hasRemaining()) {
            data.remove();
        }
        queued -= count;
        release(count, count);
        return count;
    }

    @Override
    boolean isAtEnd() {
        return ended && data.isEmpty() && hasAnnouncedLength();
    }

    @Override
    boolean isReusable() {
        return !goingAway && wasSentWhole() && nextStream > 0;
    }

    @Override
    void trim() {
        head = null;
    }

    private boolean hasAnnouncedLength() {
        return !bodyExpected || head == null || head.length() < 0 || head.length() == bodyBytes;
    }

    private void openStream(WebRequest request, Headers headers) throws IOException {
        stream = nextStream;
        nextStream += 2;
        streamWindow = initialWindow;
        streamRead = 0;
        bodyBytes = 0;
        ended = false;
        head = null;
        ByteBuffer block = compression.encode(request, headers);
        ByteBuffer first = cut(block, Http2Frames.LARGEST);
        frames.add(FRAMES.createHeaders(
                stream, first, !block.hasRemaining(), request.body().length() == 0));
        while (block.hasRemaining()) {
            ByteBuffer next = cut(block, Http2Frames.LARGEST);
            frames.add(FRAMES.createContinuation(stream, next, !block.hasRemaining()));
        }
        noteSending();
    }

    /** Gives up when the server has answered in full, as it may before it has read an upload. */
    private void sendBody(RequestBody body) throws IOException {
        if (body.length() != 0) {
            byte[] piece = new byte
                    [(int) Math.min(body.length() < 0 ? Long.MAX_VALUE : body.length() + 1, Http2Frames.LARGEST)];
            try (BodyReader source = new BodyReader(body)) {
                for (boolean last = false; !last; ) {
                    ByteBuffer unsent = ByteBuffer.wrap(piece, 0, source.read(piece, 0, piece.length));
                    last = unsent.remaining() < piece.length;
                    if (!sendData(unsent, last)) {
                        return;
                    }
                }
            }
        }
        if (flush()) {
            noteSentWhole();
        }
    }

    private boolean sendData(ByteBuffer unsent, boolean last) throws IOException {
        do {
            while (unsent.hasRemaining() && Math.min(streamWindow, connectionWindow) <= 0 && !ended) {
                flush();
                takeFrame();
            }
            if (ended) {
                return false;
            }
            ByteBuffer part = cut(unsent, Math.max(0, Math.min(streamWindow, connectionWindow)));
            streamWindow -= part.remaining();
            connectionWindow -= part.remaining();
            frames.add(FRAMES.createData(stream, part, last && !unsent.hasRemaining()));
            if (!flush()) {
                return false;
            }
        } while (unsent.hasRemaining());
        return true;
    }

    private void takeFrame() throws IOException {
        RawFrame frame = frames.read();
        FrameType type =
                frame.getType() <= FrameType.CONTINUATION.getValue() ? FrameType.valueOf(frame.getType()) : null;
        boolean ours = stream != 0 && frame.getStreamId() == stream && !ended;
        try {
            switch (Objects.requireNonNullElse(type, FrameType.PRIORITY)) {
                case DATA -> takeData(frame, ours);
                case HEADERS -> takeHeaders(frame, ours);
                case SETTINGS -> takeSettings(frame);
                case GOAWAY -> takeGoAway(frame.getPayload());
                case RST_STREAM -> takeReset(frame.getPayload().getInt(), ours);
                case WINDOW_UPDATE -> {
                    int more = frame.getPayload().getInt() & Integer.MAX_VALUE;
                    connectionWindow += frame.getStreamId() == 0 ? more : 0;
                    streamWindow += ours ? more : 0;
                }
                case PING -> {
                    if (!frame.isFlagSet(FrameFlag.ACK)) {
                        answer(FRAMES.createPingAck(frame.getPayload()));
                    }
                }
                case PUSH_PROMISE, CONTINUATION ->
                    throw new ProtocolException("it has a " + type + " frame out of place");
                default -> {} // Priorities and extensions mean nothing to one stream.
            }
        } catch (BufferUnderflowException | IllegalArgumentException e) {
            throw new ProtocolException("it has a " + type + " frame of the wrong size");
        }
    }

    private void takeData(RawFrame frame, boolean ours) throws IOException {
        ByteBuffer content = content(frame);
        if (!ours) {
            release(frame.getLength(), 0);
            return;
        }
        queued += content.remaining();
        if (head == null || queued > WINDOW) {
            throw new ProtocolException(head == null ? "its body comes before its headers" : "it ignores flow control");
        }
        bodyBytes += content.remaining();
        ended = frame.isFlagSet(FrameFlag.END_STREAM);
        int padding = frame.getLength() - content.remaining();
        release(padding, padding);
        if (content.hasRemaining()) {
            data.add(content);
        }
    }

    private void takeHeaders(RawFrame frame, boolean ours) throws IOException {
        if (ours) {
            noteFirstByte();
        }
        ByteBuffer first = content(frame);
        int priority = frame.isFlagSet(FrameFlag.PRIORITY) ? 5 : 0;
        ByteArrayBuffer block = new ByteArrayBuffer(first.remaining());
        block.append(first.position(first.position() + priority));
        for (RawFrame last = frame; !last.isFlagSet(FrameFlag.END_HEADERS); ) {
            last = frames.read();
            if (!last.isType(FrameType.CONTINUATION)) {
                throw new ProtocolException("its headers are broken off");
            }
            block.append(last.getPayload());
            if (block.length() > MOST_HEADER_BYTES) {
                throw headersTooLarge();
            }
        }
        Head decoded = compression.decode(ByteBuffer.wrap(block.array(), 0, block.length()));
        if (ours) {
            ended = frame.isFlagSet(FrameFlag.END_STREAM);
            if (head == null && decoded.status() >= 200 && decoded.status() <= 999) {
                head = decoded;
            } else if (head == null && (ended || decoded.status() / 100 != 1)) {
                throw new ProtocolException("it has no status");
            }
        }
    }

    private void takeSettings(RawFrame frame) {
        if (frame.isFlagSet(FrameFlag.ACK)) {
            return;
        }
        for (ByteBuffer settings = frame.getPayload(); settings.hasRemaining(); ) {
            int name = settings.getShort();
            long value = Integer.toUnsignedLong(settings.getInt());
            if (name == H2Param.HEADER_TABLE_SIZE.getCode()) {
                compression.limitTable(value);
            } else if (name == H2Param.INITIAL_WINDOW_SIZE.getCode()) {
                streamWindow += value - initialWindow;
                initialWindow = value;
            }
        }
        answer(FRAMES.createSettingsAck());
    }

    /** The server finishes the streams up to the one that it names, and has not touched any later one. */
    private void takeGoAway(ByteBuffer payload) throws IOException {
        goingAway = true;
        int last = payload.getInt() & Integer.MAX_VALUE;
        if (stream > last && !hasAnswered()) {
            noteUnprocessed();
            throw new SocketException("The server closed the connection with " + error(payload.getInt()));
        }
    }

    private void takeReset(int code, boolean ours) throws IOException {
        if (ours) {
            if (code == H2Error.REFUSED_STREAM.getCode() && !hasAnswered()) {
                noteUnprocessed();
            }
            throw new SocketException("The server reset the stream with " + error(code));
        }
    }

    /** Lets the server send as much again as has been read. */
    private void release(int onConnection, int onStream) {
        connectionRead += onConnection;
        streamRead += onStream;
        if (connectionRead >= WINDOW / 2) {
            answer(FRAMES.createWindowUpdate(0, connectionRead));
            connectionRead = 0;
        }
        if (streamRead >= WINDOW / 2 && !ended) {
            answer(FRAMES.createWindowUpdate(stream, streamRead));
            streamRead = 0;
        }
    }

    private void answer(RawFrame frame) {
        frames.add(frame);
        flush();
    }

    /** A server that has hung up may first have sent its reply, or that it processed nothing, so reading decides. */
    private boolean flush() {
        try {
            frames.flush();
            return true;
        } catch (IOException e) {
            goingAway = true;
            return false;
        }
    }

    private static ByteBuffer content(RawFrame frame) throws ProtocolException {
        ByteBuffer content = frame.getPayloadContent();
        if (content == null) {
            throw new ProtocolException("it has a frame with more padding than bytes");
        }
        return content;
    }

    private static ByteBuffer cut(ByteBuffer from, long most) {
        int length = (int) Math.min(most, from.remaining());
        ByteBuffer part = from.duplicate().limit(from.position() + length);
        from.position(part.limit());
        return part;
    }

    private static String error(int code) {
        return Objects.toString(H2Error.getByCode(code), "error " + code);
    }
}
