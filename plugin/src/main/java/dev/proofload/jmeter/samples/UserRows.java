package dev.proofload.jmeter.samples;

import dev.proofload.results.Printable;
import dev.proofload.settings.Secrets;
import java.net.URL;
import java.util.Objects;
import org.apache.jmeter.samplers.SampleEvent;
import org.apache.jmeter.samplers.SampleResult;
import org.jspecify.annotations.Nullable;

/** Builds one user's rows of the {@link JtlFile}. For that user's thread. */
public final class UserRows {
    static final String HEADER = "timeStamp,elapsed,label,responseCode,responseMessage,threadName,dataType,"
            + "success,failureMessage,bytes,sentBytes,grpThreads,allThreads,URL,Latency,IdleTime,Connect";

    private static final byte[] SUCCESS = CsvRow.encode("true");
    private static final byte[] FAILURE = CsvRow.encode("false");

    private final CsvRow row = new CsvRow();
    private final TextCell label = new TextCell();
    private final TextCell code = new TextCell();
    private final TextCell message = new TextCell();
    private final TextCell thread = new TextCell();
    private final TextCell dataType = new TextCell();
    private final TextCell failure = new TextCell();
    private final TextCell address = new TextCell();
    private @Nullable URL url;
    private String urlText = "";

    /** A late start is part of the time, and moves the time stamp back to the intended start. */
    CsvRow build(SampleResult result, long lateMillis, SampleEvent event, Secrets secrets) {
        boolean success = result.isSuccessful();
        row.number(result.getStartTime() - lateMillis)
                .number(result.getTime() + lateMillis)
                .cell(label.encode(result.getSampleLabel(), secrets))
                .cell(code.encode(result.getResponseCode(), secrets))
                .cell(message.encode(result.getResponseMessage(), secrets))
                .cell(thread.encode(result.getThreadName(), secrets))
                .cell(dataType.encode(result.getDataType(), secrets))
                .cell(success ? SUCCESS : FAILURE)
                .cell(failure.encode(success ? "" : result.getFirstAssertionFailureMessage(), secrets))
                .number(result.getBytesAsLong())
                .number(result.getSentBytes())
                .number(result.getGroupThreads())
                .number(result.getAllThreads())
                .cell(address.encode(urlText(result), secrets))
                .number(result.getLatency())
                .number(result.getIdleTime())
                .number(result.getConnectTime());
        for (int index = 0; index < SampleEvent.getVarCount(); index++) {
            String value = Objects.toString(event.getVarValue(index), "");
            row.cell(CsvRow.encode(Printable.of(secrets.mask(SampleEvent.getVarName(index), value))));
        }
        return row;
    }

    @SuppressWarnings("ReferenceEquality") // A URL's equals asks the name service.
    private String urlText(SampleResult result) {
        if (result.getURL() != url) {
            url = result.getURL();
            urlText = result.getUrlAsString();
        }
        return urlText;
    }
}
