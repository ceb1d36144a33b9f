package dev.proofload.atomicity;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SequenceWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import dev.proofload.atomicity.check.Presence;
import dev.proofload.atomicity.check.Write;
import dev.proofload.results.storage.StoredJson;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The history of a run's writes, one JSON object a line. docs/reference/atomicity.md gives the format. Safe for any thread. */
public final class Journal implements Closeable {
    public static final int FORMAT = 1;
    private static final ObjectWriter WRITER =
            StoredJson.MAPPER.writerFor(Line.class).without(SerializationFeature.FLUSH_AFTER_WRITE_VALUE);
    private static final ObjectReader READER = StoredJson.MAPPER.readerFor(Line.class);

    private final KeptSecrets secrets = new KeptSecrets();
    private final Path file;
    private final JsonGenerator out;
    private final SequenceWriter sequence;

    /** Exactly one part is present. */
    public record Line(
            @Nullable Header journal,
            @Nullable Write write,
            @Nullable Read read,
            @Nullable Anomaly anomaly) {}

    public record Header(int format, String run, List<String> participants) {}

    public record Read(String id, String participant, long at, Presence held, String detail) {}

    public record Anomaly(String id, String kind) {}

    public Journal(Path file, String run, List<String> participants) throws IOException {
        this.file = file;
        out = StoredJson.MAPPER.createGenerator(
                new BufferedOutputStream(Files.newOutputStream(file, StandardOpenOption.CREATE_NEW), 1 << 16));
        out.setRootValueSeparator(null);
        sequence = WRITER.writeValues(out);
        append(new Line(new Header(FORMAT, run, participants), null, null, null));
    }

    /** The last line of a killed run may be cut short, and is left out. */
    public static void read(Path file, Consumer<Line> reader) throws IOException {
        try (BufferedReader lines =
                new BufferedReader(new InputStreamReader(Files.newInputStream(file), StandardCharsets.UTF_8))) {
            for (String text = lines.readLine(); text != null; text = lines.readLine()) {
                Line line;
                try {
                    line = READER.readValue(text);
                } catch (JsonProcessingException e) {
                    if (lines.readLine() == null) {
                        return;
                    }
                    throw e;
                }
                if (line == null) {
                    throw new IOException(file + " has a line that is not an object");
                }
                Header header = line.journal();
                if (header != null && header.format() > FORMAT) {
                    throw new IOException(file + " has format " + header.format() + ", which needs a newer Proofload");
                }
                reader.accept(line);
            }
        }
    }

    public void add(Write write) {
        append(new Line(null, secrets.encrypt(write), null, null));
    }

    public void add(Read read) {
        append(new Line(null, null, read, null));
    }

    public void add(Anomaly anomaly) {
        append(new Line(null, null, null, anomaly));
    }

    public void replay(Consumer<Write> reader) {
        flush();
        try {
            read(file, line -> {
                Write write = line.write();
                if (write != null) {
                    reader.accept(secrets.decrypt(write));
                }
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public synchronized void flush() {
        try {
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public synchronized void close() throws IOException {
        out.close();
    }

    private synchronized void append(Line line) {
        try {
            sequence.write(line);
            out.writeRaw('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
