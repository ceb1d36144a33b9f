package dev.proofload.jmeter;

import dev.proofload.results.Printable;
import dev.proofload.run.Run;
import dev.proofload.run.Stripes;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import org.apache.jmeter.samplers.SampleEvent;
import org.apache.jmeter.samplers.SampleResult;
import org.jspecify.annotations.Nullable;

/**
 * A run's {@code results.jtl}: JMeter's default CSV columns, whatever the user's save settings, with secrets masked and
 * one row for each thing counted. Users' threads share a few buffers of whole rows, and whoever fills one writes it out.
 * A user's own rows stay in order.
 */
final class JtlFile implements Closeable {
    private static final String HEADER = "timeStamp,elapsed,label,responseCode,responseMessage,threadName,dataType,"
            + "success,failureMessage,bytes,sentBytes,grpThreads,allThreads,URL,Latency,IdleTime,Connect";

    private final Path file;
    private final Run run;
    private final OutputStream out;
    private final Stripes<OutputStream> buffers;
    private volatile boolean open = true;

    JtlFile(Path file, Run run) throws IOException {
        this.file = file;
        this.run = run;
        out = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW);
        buffers = new Stripes<>(() -> new BufferedOutputStream(out, 1 << 16));
        StringBuilder header = new StringBuilder(HEADER);
        for (int index = 0; index < SampleEvent.getVarCount(); index++) {
            header.append(",\"").append(SampleEvent.getVarName(index)).append('"');
        }
        out.write(header.append('\n').toString().getBytes(StandardCharsets.UTF_8));
    }

    /** A late start is part of the time, and moves the time stamp back to the intended start. */
    void append(SampleResult result, long lateMillis, SampleEvent event, CsvRow row) {
        if (!open) {
            return;
        }
        row.number(result.getStartTime() - lateMillis)
                .number(result.getTime() + lateMillis)
                .text(masked(result.getSampleLabel()))
                .text(masked(result.getResponseCode()))
                .text(masked(result.getResponseMessage()))
                .text(masked(result.getThreadName()))
                .text(Objects.toString(result.getDataType(), ""))
                .text(String.valueOf(result.isSuccessful()))
                .text(result.isSuccessful() ? "" : masked(result.getFirstAssertionFailureMessage()))
                .number(result.getBytesAsLong())
                .number(result.getSentBytes())
                .number(result.getGroupThreads())
                .number(result.getAllThreads())
                .text(masked(result.getUrlAsString()))
                .number(result.getLatency())
                .number(result.getIdleTime())
                .number(result.getConnectTime());
        for (int index = 0; index < SampleEvent.getVarCount(); index++) {
            row.text(Printable.of(
                    run.secrets().mask(SampleEvent.getVarName(index), Objects.toString(event.getVarValue(index), ""))));
        }
        try {
            row.writeTo(buffers.own());
        } catch (IOException e) {
            open = false;
            run.stop(RunOutput.cannotWrite(file, e));
        }
    }

    void flush() throws IOException {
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

    private String masked(@Nullable String text) {
        return text == null ? "" : Printable.of(run.secrets().maskKnown(text));
    }
}
