package dev.proofload.net.client;

import dev.proofload.net.Headers;
import dev.proofload.net.WebRequest;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.impl.EnglishReasonPhraseCatalog;
import org.apache.hc.core5.http2.hpack.HPackDecoder;
import org.apache.hc.core5.http2.hpack.HPackEncoder;
import org.apache.hc.core5.http2.hpack.HPackException;
import org.apache.hc.core5.http2.hpack.HeaderListConstraintException;
import org.apache.hc.core5.util.ByteArrayBuffer;

/** One connection's header compression. Every block must pass through it, in order. */
final class Http2Headers {
    private static final int TABLE = 4096;
    private static final Set<String> ONLY_HTTP_1 =
            Set.of("host", "connection", "keep-alive", "proxy-connection", "transfer-encoding", "upgrade");

    private final HPackEncoder encoder = new HPackEncoder(TABLE, StandardCharsets.ISO_8859_1.newEncoder());
    private final HPackDecoder decoder = new HPackDecoder(TABLE, (CharsetDecoder) null);

    Http2Headers() {
        decoder.setMaxListSize(PooledConnection.MOST_HEADER_BYTES);
    }

    void limitTable(long bytes) {
        encoder.setMaxTableSize((int) Math.min(bytes, TABLE));
    }

    ByteBuffer encode(WebRequest request, Headers headers) throws IOException {
        ByteArrayBuffer block = new ByteArrayBuffer(128);
        add(block, ":method", request.method());
        add(block, ":scheme", request.origin().secure() ? "https" : "http");
        add(block, ":authority", Objects.requireNonNull(headers.first("Host")));
        add(block, ":path", request.target());
        for (int at = 0; at < headers.size(); at++) {
            String name = headers.name(at).toLowerCase(Locale.ROOT);
            String value = headers.value(at);
            if (!ONLY_HTTP_1.contains(name) && (!name.equals("te") || value.equals("trailers"))) {
                add(block, name, value);
            }
        }
        return ByteBuffer.wrap(block.array(), 0, block.length());
    }

    /** The status is 0 for a block that has none, as trailers do. */
    PooledConnection.Head decode(ByteBuffer block) throws ProtocolException {
        int status = 0;
        List<String> lines = new ArrayList<>();
        try {
            for (Header header : decoder.decodeHeaders(block)) {
                if (header.getName().equals(":status")) {
                    status = NumberUtils.toInt(header.getValue());
                } else if (header.getName().indexOf(':') < 0) {
                    lines.add(header.getName()
                            .concat(": ")
                            .concat(header.getValue())
                            .replace('\n', ' '));
                }
            }
        } catch (HeaderListConstraintException e) {
            throw PooledConnection.headersTooLarge();
        } catch (HPackException | IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new ProtocolException("its compressed headers are damaged (" + e.getMessage() + ")");
        }
        // HTTP/2 has no reason phrase, and checks on JMeter's response message expect one.
        String reason = status < 100 || status > 599
                ? null
                : EnglishReasonPhraseCatalog.INSTANCE.getReason(status, Locale.ROOT);
        Headers headers = Headers.received(lines);
        return new PooledConnection.Head(
                "HTTP/2", status, Objects.toString(reason, ""), headers, PooledConnection.contentLength(headers));
    }

    /** Other characters become question marks, as they do in HTTP/1.1. */
    private void add(ByteArrayBuffer block, String name, String value) throws IOException {
        String sendable = new String(value.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.ISO_8859_1);
        encoder.encodeHeader(block, name, sendable, false);
    }
}
