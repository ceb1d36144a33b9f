package dev.proofload.net.client;

import java.io.IOException;
import java.io.InputStream;

/**
 * Refuses a Zstandard frame whose window is past the 8 MB that HTTP allows (RFC 9659). The decoder holds a whole window
 * before it gives a byte, and would grow it to gigabytes for a few kilobytes of repeated blocks. So this follows the
 * frames and blocks as they pass (RFC 8878, section 3.1.1).
 */
final class ZstdWindowLimit extends InputStream {
    private static final long LARGEST = 8 << 20;

    private enum Part {
        DESCRIPTOR,
        WINDOW,
        CONTENT_SIZE,
        BLOCK_HEADER
    }

    private final InputStream frames;
    private int descriptor;

    /** The next field of interest comes after {@code skip} bytes, and has {@code size} of them, lowest first. */
    private Part next = Part.DESCRIPTOR;

    private long skip = 4;
    private int size = 1;
    private int seen;
    private long value;

    ZstdWindowLimit(InputStream frames) {
        this.frames = frames;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int read = frames.read(into, offset, length);
        for (int at = 0; at < read; ) {
            if (skip > 0) {
                int passed = (int) Math.min(skip, read - at);
                skip -= passed;
                at += passed;
            } else {
                value |= (into[offset + at++] & 0xffL) << (8 * seen++);
                if (seen == size) {
                    take();
                }
            }
        }
        return read;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public void close() throws IOException {
        frames.close();
    }

    private void take() throws IOException {
        switch (next) {
            case DESCRIPTOR -> {
                descriptor = (int) value;
                if ((descriptor & 0x20) == 0) {
                    expect(0, Part.WINDOW, 1);
                } else { // The window is the whole content.
                    expect(dictionaryBytes(), Part.CONTENT_SIZE, 1 << (descriptor >> 6));
                }
            }
            case WINDOW -> {
                requireSmall((1L << (7 + (value >> 3))) * (8 + (value & 7)));
                expect(dictionaryBytes() + ((1 << (descriptor >> 6)) & ~1), Part.BLOCK_HEADER, 3);
            }
            case CONTENT_SIZE -> {
                requireSmall(value);
                expect(0, Part.BLOCK_HEADER, 3);
            }
            case BLOCK_HEADER -> {
                long content = ((value >> 1) & 3) == 1 ? 1 : value >> 3;
                if ((value & 1) == 0) {
                    expect(content, Part.BLOCK_HEADER, 3);
                } else { // Past the checksum, if any, and the next frame's magic number.
                    expect(content + (descriptor & 4) + 4, Part.DESCRIPTOR, 1);
                }
            }
        }
    }

    private int dictionaryBytes() {
        return (1 << (descriptor & 3)) >> 1;
    }

    private void expect(long after, Part part, int bytes) {
        skip = after;
        next = part;
        size = bytes;
        seen = 0;
        value = 0;
    }

    private static void requireSmall(long window) throws IOException {
        if (window < 0 || window > LARGEST) {
            throw new IOException("a window of more than " + (LARGEST >> 20) + " MB");
        }
    }
}
