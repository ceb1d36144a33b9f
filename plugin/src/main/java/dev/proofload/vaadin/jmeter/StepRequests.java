package dev.proofload.vaadin.jmeter;

import dev.proofload.http.jmeter.HttpResult;
import dev.proofload.net.ExchangeStats;
import dev.proofload.net.NetFailure;
import dev.proofload.net.WebRequest;
import dev.proofload.net.client.WebReply;
import java.net.URI;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.jmeter.protocol.http.sampler.HTTPSampleResult;
import org.apache.jmeter.samplers.SampleResult;
import org.jspecify.annotations.Nullable;

/**
 * The requests and pushed messages of one user's current step. Each becomes a result only when the step keeps them, which
 * few steps of a load run do.
 */
final class StepRequests {
    /** A step that waits through a flood keeps the first messages, and only the size of the others. */
    private static final int PUSHES_KEPT = 200;

    private List<Supplier<HTTPSampleResult>> results = new ArrayList<>();
    private @Nullable URI firstAddress;
    private @Nullable URL firstUrl;
    private long firstByteNanos;
    private long connectNanos;
    private long bytesSent;
    private long bytesReceived;

    void answered(WebReply reply, @Nullable String shownBody, long start) {
        long end = System.nanoTime();
        add(
                reply.request().url(),
                reply.stats(),
                () -> result(reply.request(), shownBody, start, end).answered(reply));
    }

    void failed(WebRequest request, NetFailure failure, @Nullable String shownBody, long start) {
        long end = System.nanoTime();
        add(
                request.url(),
                failure.stats(),
                () -> result(request, shownBody, start, end).failed(request, failure));
    }

    void pushed(URI url, String message, byte[] received) {
        long now = System.currentTimeMillis();
        ExchangeStats size = new ExchangeStats(false, 0, 0, 0, 0, message.length(), received.length);
        add(
                url,
                size,
                results.size() >= PUSHES_KEPT
                        ? null
                        : () -> {
                            HTTPSampleResult note = new HTTPSampleResult();
                            note.setStampAndTime(now, 0);
                            note.setURL(HttpResult.url(url));
                            note.setHTTPMethod(message.isEmpty() ? "RECEIVE" : "SEND");
                            note.setQueryString(message);
                            note.setResponseData(received);
                            note.setDataType(SampleResult.TEXT);
                            note.setDataEncoding(StandardCharsets.UTF_8.name());
                            note.setResponseOK();
                            note.setSentBytes(message.length());
                            return note;
                        });
    }

    List<HTTPSampleResult> results() {
        return results.stream().map(Supplier::get).toList();
    }

    /** Gives the step the sums, with the first request's address and latency, and starts on the next step. */
    void endStep(SampleResult step) {
        if (!results.isEmpty()) {
            step.setURL(firstUrl);
            step.setLatency(TimeUnit.NANOSECONDS.toMillis(firstByteNanos));
            step.setConnectTime(TimeUnit.NANOSECONDS.toMillis(connectNanos));
            step.setSentBytes(bytesSent);
            step.setBodySize(bytesReceived);
            results = new ArrayList<>();
            connectNanos = 0;
            bytesSent = 0;
            bytesReceived = 0;
        }
    }

    private void add(URI address, ExchangeStats stats, @Nullable Supplier<HTTPSampleResult> result) {
        if (results.isEmpty()) {
            firstByteNanos = stats.firstByteNanos();
            if (!address.equals(firstAddress)) {
                firstAddress = address;
                firstUrl = HttpResult.url(address);
            }
        }
        connectNanos += stats.connectNanos() + stats.tlsNanos();
        bytesSent += stats.bytesSent();
        bytesReceived += stats.bytesReceived();
        if (result != null) {
            results.add(result);
        }
    }

    private static HttpResult result(WebRequest request, @Nullable String shownBody, long start, long end) {
        HttpResult result =
                new HttpResult(request, HttpResult.url(request.url()), end - start, System.nanoTime() - end);
        result.setSampleLabel(request.url().toString());
        result.setQueryString(Objects.toString(shownBody, ""));
        return result;
    }
}
