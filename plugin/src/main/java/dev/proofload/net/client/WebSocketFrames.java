package dev.proofload.net.client;

import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.Utf8FrameValidator;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameDecoder;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrameAggregator;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import org.jetbrains.annotations.Nullable;

/**
 * One WebSocket's framing. Netty decodes, on the shared reader's thread. Encoding is done here, since Netty would keep
 * caches for every user's thread that sends.
 */
final class WebSocketFrames {
    static final int TEXT = 1;
    static final int BINARY = 2;
    static final int CLOSE = 8;
    static final int PONG = 10;

    private static final int NO_CODE = 1005;
    private static final int MOST_IN_CONTROL_FRAME = 125;

    /** Its buffers are plain arrays, so a decoder needs no closing. */
    private static final ByteBufAllocator HEAP = new UnpooledByteBufAllocator(false, true);

    private static final WebSocketDecoderConfig FROM_SERVER = WebSocketDecoderConfig.newBuilder()
            .expectMaskedFrames(false)
            .maxFramePayloadLength(WebClient.USUALLY_KEPT)
            .closeOnProtocolViolation(false)
            .build();

    private final EmbeddedChannel decoder = new EmbeddedChannel(
            new WebSocket13FrameDecoder(FROM_SERVER),
            new Utf8FrameValidator(false),
            new WebSocketFrameAggregator(WebClient.USUALLY_KEPT));

    /** Hears whole messages, and nothing after a close. */
    interface Handler {
        void text(String message);

        void binary(byte[] message);

        void ping(byte[] payload);

        void close(int code, String reason);
    }

    WebSocketFrames() {
        decoder.config().setAllocator(HEAP);
    }

    /** A whole message in one frame, masked as a client's must be. */
    static byte[] encode(int type, byte[] payload) {
        int length = payload.length;
        int lengthBytes = length <= MOST_IN_CONTROL_FRAME ? 0 : length <= 0xffff ? 2 : 8;
        ByteBuffer frame = ByteBuffer.allocate(6 + lengthBytes + length).put((byte) (0x80 | type));
        switch (lengthBytes) {
            case 0 -> frame.put((byte) (0x80 | length));
            case 2 -> frame.put((byte) (0x80 | 126)).putShort((short) length);
            default -> frame.put((byte) (0x80 | 127)).putLong(length);
        }
        int mask = frame.position();
        byte[] bytes = frame.putInt(ThreadLocalRandom.current().nextInt()).array();
        for (int at = 0; at < length; at++) {
            bytes[mask + 4 + at] = (byte) (payload[at] ^ bytes[mask + (at & 3)]);
        }
        return bytes;
    }

    /** A reason that is too long is cut between two characters. */
    static byte[] closing(int code, String reason) {
        ByteBuffer payload = ByteBuffer.allocate(MOST_IN_CONTROL_FRAME);
        StandardCharsets.UTF_8.newEncoder().encode(CharBuffer.wrap(reason), payload.putShort((short) code), true);
        return Arrays.copyOf(payload.array(), payload.position());
    }

    /** The messages that came before a fault are handed on first. */
    void decode(byte[] bytes, int length, Handler handler) throws ProtocolException {
        DecoderException fault = null;
        try {
            decoder.writeInbound(HEAP.heapBuffer(length).writeBytes(bytes, 0, length));
        } catch (DecoderException e) {
            fault = e;
        }
        if (handOn(handler) && fault != null) {
            throw new ProtocolException(
                    fault instanceof TooLongFrameException
                            ? "it has a message of more than " + (WebClient.USUALLY_KEPT >> 20) + " MB"
                            : "it breaks the WebSocket protocol (" + fault.getMessage() + ")");
        }
    }

    /** False after a close. */
    private boolean handOn(Handler handler) {
        for (WebSocketFrame frame = next(); frame != null; frame = next()) {
            try {
                if (frame instanceof TextWebSocketFrame text) {
                    handler.text(text.text());
                } else if (frame instanceof BinaryWebSocketFrame) {
                    handler.binary(ByteBufUtil.getBytes(frame.content()));
                } else if (frame instanceof PingWebSocketFrame) {
                    handler.ping(ByteBufUtil.getBytes(frame.content()));
                } else if (frame instanceof CloseWebSocketFrame close) {
                    handler.close(close.statusCode() < 0 ? NO_CODE : close.statusCode(), close.reasonText());
                    return false;
                }
            } finally {
                frame.release();
            }
        }
        return true;
    }

    private @Nullable WebSocketFrame next() {
        return decoder.readInbound();
    }
}
