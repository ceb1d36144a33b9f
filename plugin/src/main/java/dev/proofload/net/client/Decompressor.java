package dev.proofload.net.client;

import io.airlift.compress.zstd.ZstdInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.net.ProtocolException;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.brotli.dec.BrotliInputStream;
import org.jetbrains.annotations.Nullable;

/**
 * Undoes a body's {@code Content-Encoding}, only as far as it is read. An encoding that we do not know is left as it
 * is, as browsers leave it.
 */
final class Decompressor {
    private static final int BUFFER = 4096;

    /** Each holds a window of up to 16 MB. */
    private static final int MOST_LAYERS = 3;

    private final PooledConnection connection;
    private final String encodings;
    private volatile @Nullable InputStream decoded;

    /** The libraries report a broken connection as if the data were damaged. */
    private @Nullable IOException broken;

    Decompressor(PooledConnection connection, List<String> encodings) {
        this.connection = connection;
        this.encodings = String.join(",", encodings).toLowerCase(Locale.ROOT);
    }

    int read(byte[] into, int offset, int length) throws IOException {
        try {
            InputStream open = decoded;
            if (open == null) {
                open = open();
                decoded = open;
            }
            return open.read(into, offset, length);
        } catch (IOException | RuntimeException e) {
            throw broken != null
                    ? broken
                    : new ProtocolException("its body is not the " + StringUtils.abbreviate(encodings, 40)
                            + " that it claims to be (" + e.getMessage() + ")");
        }
    }

    /** Frees zlib's memory, which lies outside the heap. */
    void close() {
        IOUtils.closeQuietly(decoded);
    }

    private InputStream open() throws IOException {
        String[] layers = StringUtils.split(encodings, ", ");
        if (layers.length > MOST_LAYERS) {
            throw new IOException("more than " + MOST_LAYERS + " encodings");
        }
        InputStream body = new CompressedBytes();
        for (int at = layers.length - 1; at >= 0; at--) {
            PushbackInputStream packed = new PushbackInputStream(body, 2);
            byte[] start = packed.readNBytes(2);
            packed.unread(start);
            body = start.length == 0 ? packed : undo(layers[at], packed, start);
        }
        return body;
    }

    private static InputStream undo(String encoding, InputStream packed, byte[] start) throws IOException {
        return switch (encoding) {
            case "gzip", "x-gzip" -> new GZIPInputStream(packed, BUFFER);
            case "deflate" -> inflate(packed, start);
            case "br" -> new BrotliInputStream(packed);
            case "zstd" -> new ZstdInputStream(new ZstdWindowLimit(packed));
            default -> packed;
        };
    }

    /** Servers send it with zlib's header, as they should, and without. */
    private static InputStream inflate(InputStream packed, byte[] start) {
        boolean header =
                start.length == 2 && (start[0] & 0x0f) == 8 && ((start[0] & 0xff) << 8 | (start[1] & 0xff)) % 31 == 0;
        return new InflaterInputStream(packed, new Inflater(!header), BUFFER) {
            @Override
            public void close() throws IOException {
                inf.end();
                super.close();
            }
        };
    }

    private final class CompressedBytes extends InputStream {
        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            try {
                return length == 0 ? 0 : connection.read(into, offset, length);
            } catch (IOException e) {
                broken = e;
                throw e;
            }
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        /** Java looks for a further gzip member only while this is positive. */
        @Override
        public int available() {
            return connection.isAtEnd() ? 0 : 1;
        }
    }
}
