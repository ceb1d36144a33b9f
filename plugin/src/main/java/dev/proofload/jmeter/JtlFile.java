package dev.proofload.jmeter;

import dev.proofload.run.Run;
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
import org.apache.jmeter.save.CSVSaveService;
import org.jspecify.annotations.Nullable;

/**
 * A run's {@code results.jtl}: JMeter's default CSV columns, whatever the user's save settings, with secrets masked and
 * one row for each thing counted. Users' threads share one buffer, and one of them writes it out when it is full.
 */
final class JtlFile implements Closeable {
    private static final String HEADER = "timeStamp,elapsed,label,responseCode,responseMessage,threadName,dataType,"
            + "success,failureMessage,bytes,sentBytes,grpThreads,allThreads,URL,Latency,IdleTime,Connect";
    private static final char[] SPECIAL = {',', '"', '\r', '\n'};

    private final Path file;
    private final Run run;
    private final OutputStream out;
    private volatile boolean open = true;

    JtlFile(Path file, Run run) throws IOException {
        this.file = file;
        this.run = run;
        out = new BufferedOutputStream(Files.newOutputStream(file, StandardOpenOption.CREATE_NEW), 1 << 16);
        StringBuilder header = new StringBuilder(HEADER);
        for (int index = 0; index < SampleEvent.getVarCount(); index++) {
            header.append(",\"").append(SampleEvent.getVarName(index)).append('"');
        }
        write(header);
    }

    /** A late start is part of the time, and moves the time stamp back to the intended start. */
    void append(SampleResult result, long lateMillis, SampleEvent event, StringBuilder row) {
        row.setLength(0);
        row.append(result.getStartTime() - lateMillis).append(',').append(result.getTime() + lateMillis);
        text(row, result.getSampleLabel());
        text(row, result.getResponseCode());
        text(row, result.getResponseMessage());
        text(row, result.getThreadName());
        row.append(',').append(result.getDataType()).append(',').append(result.isSuccessful());
        text(row, result.isSuccessful() ? "" : result.getFirstAssertionFailureMessage());
        row.append(',').append(result.getBytesAsLong()).append(',').append(result.getSentBytes());
        row.append(',').append(result.getGroupThreads()).append(',').append(result.getAllThreads());
        text(row, result.getUrlAsString());
        row.append(',').append(result.getLatency()).append(',').append(result.getIdleTime());
        row.append(',').append(result.getConnectTime());
        for (int index = 0; index < SampleEvent.getVarCount(); index++) {
            text(
                    row,
                    run.secrets().mask(SampleEvent.getVarName(index), Objects.toString(event.getVarValue(index), "")));
        }
        write(row);
    }

    void flush() throws IOException {
        out.flush();
    }

    @Override
    public void close() throws IOException {
        open = false;
        out.close();
    }

    private void text(StringBuilder row, @Nullable String text) {
        row.append(',');
        if (text != null && !text.isEmpty()) {
            row.append(CSVSaveService.quoteDelimiters(run.secrets().mask(text), SPECIAL));
        }
    }

    private void write(StringBuilder row) {
        try {
            if (open) {
                out.write(row.append('\n').toString().getBytes(StandardCharsets.UTF_8));
            }
        } catch (IOException e) {
            open = false;
            run.stop(RunOutput.cannotWrite(file, e));
        }
    }
}
