package dev.proofload.har;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.function.Supplier;

/** Holds a recording's bodies outside the heap, in a file that only its owner can read and that goes when closed. */
final class Spool implements AutoCloseable {
    private final FileChannel file;

    Spool() {
        try {
            file = FileChannel.open(
                    Files.createTempFile("proofload-recording", null),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    synchronized Supplier<String> keep(String text) {
        ByteBuffer bytes = ByteBuffer.wrap(text.getBytes(StandardCharsets.UTF_8));
        int length = bytes.remaining();
        try {
            long start = file.position();
            while (bytes.hasRemaining()) {
                file.write(bytes);
            }
            return () -> read(start, length);
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    private String read(long start, int length) {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        try {
            while (bytes.hasRemaining() && file.read(bytes, start + bytes.position()) >= 0) {
                // The channel may hand over less than was asked.
            }
        } catch (IOException e) {
            throw unusable(e);
        }
        return new String(bytes.array(), StandardCharsets.UTF_8);
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    private static UncheckedIOException unusable(IOException cause) {
        return new UncheckedIOException("Cannot keep the recording in the temporary folder: " + cause, cause);
    }
}
