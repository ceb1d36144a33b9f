package dev.proofload.results.storage;

import dev.proofload.results.intervals.Interval;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * A run's intervals on disk: gzip, one JSON object a line, flushed line by line so that a killed run keeps what it
 * had. Not safe for several threads.
 */
public final class IntervalFile implements Closeable {
    private final OutputStream out;

    public IntervalFile(Path file) throws IOException {
        out = new GZIPOutputStream(Files.newOutputStream(file, StandardOpenOption.CREATE_NEW), true);
    }

    public void append(Interval interval) throws IOException {
        out.write(StoredJson.MAPPER.writeValueAsBytes(interval));
        out.write('\n');
        out.flush();
    }

    @Override
    public void close() throws IOException {
        out.close();
    }

    /** Reads every whole interval, and answers false when the file was cut off after them. */
    public static boolean read(Path file, Consumer<Interval> consumer) throws IOException {
        try (InputStream in = new GZIPInputStream(Files.newInputStream(file));
                com.fasterxml.jackson.core.JsonParser lines = StoredJson.MAPPER.createParser(in)) {
            while (lines.nextToken() != null) {
                consumer.accept(lines.readValueAs(Interval.class));
            }
            return true;
        } catch (IOException e) {
            if (org.apache.commons.lang3.exception.ExceptionUtils.getRootCause(e) instanceof EOFException) {
                return false;
            }
            throw e;
        }
    }
}
