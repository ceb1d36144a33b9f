package dev.proofload.invariants.history;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.proofload.results.storage.StoredJson;
import dev.proofload.settings.BadInputException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** Reads a history event by event. Whatever is wrong with it is an IOException that names the line. For one thread. */
public final class HistoryReader implements Closeable {
    private static final int TAIL_BYTES = 1 << 20;

    private final String name;
    private final JsonParser json;

    public HistoryReader(String name, InputStream stream) throws IOException {
        this.name = name;
        json = StoredJson.MAPPER.createParser(stream);
    }

    static HistoryReader of(Path file, long length) throws IOException {
        return new HistoryReader(file.toString(), new BoundedInputStream(Files.newInputStream(file), length));
    }

    /** How much of the file is whole lines. The last may lack its line feed. */
    static long wholeLength(Path file) throws IOException {
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
            long length = in.length();
            byte[] tail = new byte[(int) Math.min(length, TAIL_BYTES)];
            in.seek(length - tail.length);
            in.readFully(tail);
            int lastLine = ArrayUtils.lastIndexOf(tail, (byte) '\n') + 1;
            try {
                StoredJson.MAPPER.readTree(tail, lastLine, tail.length - lastLine);
                return length;
            } catch (IOException cutShort) {
                return length - tail.length + lastLine;
            }
        }
    }

    /** Call first. Null when the run was killed before it had written a line. */
    public HistoryEvent.@Nullable Header header() throws IOException {
        HistoryEvent first = next();
        if (first == null) {
            return null;
        }
        if (!(first instanceof HistoryEvent.Header header)) {
            throw damaged("a history starts with its header");
        }
        return header;
    }

    /** Null at the end. */
    public @Nullable HistoryEvent next() throws IOException {
        try {
            JsonToken start = json.nextToken();
            return start == null ? null : new HistoryLine(json).event();
        } catch (JsonProcessingException e) {
            throw damaged(e.getOriginalMessage());
        } catch (BadInputException e) {
            throw damaged(String.valueOf(e.getMessage()));
        }
    }

    /** For a problem with the event that was read last. */
    public IOException damaged(String why) {
        return new IOException(name + ", line " + json.currentLocation().getLineNr() + ": " + why);
    }

    @Override
    public void close() throws IOException {
        json.close();
    }
}
