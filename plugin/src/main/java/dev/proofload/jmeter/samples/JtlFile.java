package dev.proofload.jmeter.samples;

import dev.proofload.concurrent.Stripes;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.run.Run;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.jmeter.samplers.SampleEvent;
import org.apache.jmeter.samplers.SampleResult;

/**
 * A run's {@code results.jtl}: JMeter's default CSV columns, whatever the user's save settings, with secrets masked and
 * one row for each thing counted. Users' threads share a few buffers of whole rows, and whoever fills one writes it out.
 * A user's own rows stay in order.
 */
public final class JtlFile implements Closeable {
    private final Path file;
    private final Run run;
    private final OutputStream out;
    private final Stripes<OutputStream> buffers;
    private volatile boolean open = true;

    public JtlFile(Path file, Run run) throws IOException {
        this.file = file;
        this.run = run;
        out = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW);
        buffers = new Stripes<>(() -> new BufferedOutputStream(out, 1 << 16));
        StringBuilder header = new StringBuilder(UserRows.HEADER);
        for (int index = 0; index < SampleEvent.getVarCount(); index++) {
            header.append(",\"").append(SampleEvent.getVarName(index)).append('"');
        }
        out.write(header.append('\n').toString().getBytes(StandardCharsets.UTF_8));
    }

    public void append(SampleResult result, long lateMillis, SampleEvent event, UserRows rows) {
        if (!open) {
            return;
        }
        try {
            rows.build(result, lateMillis, event, run.secrets()).writeTo(buffers.own());
        } catch (IOException e) {
            open = false;
            run.stop(RunFolder.cannotWrite(file, e));
        }
    }

    public void flush() throws IOException {
        for (OutputStream buffer : buffers.all()) {
            buffer.flush();
        }
    }

    @Override
    public void close() throws IOException {
        open = false;
        try (out) {
            flush();
        }
    }
}
