package dev.proofload.vaadin.jmeter;

import dev.proofload.results.ErrorKind;
import dev.proofload.run.Deadlines;
import dev.proofload.vaadin.protocol.JdkClient;
import dev.proofload.vaadin.protocol.Transport;
import dev.proofload.vaadin.protocol.Transport.Request;
import dev.proofload.vaadin.protocol.Transport.Response;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.engine.event.LoopIterationEvent;
import org.apache.jmeter.protocol.http.sampler.HTTPSampleResult;
import org.apache.jmeter.samplers.SampleResult;
import org.jspecify.annotations.Nullable;

/**
 * Sends one user's requests through a private HTTP sampler of JMeter's, and keeps their results for the step. Only
 * {@link #abort} and {@link #abortIfOverdue} may come from another thread.
 */
final class JMeterTransport implements Transport, Deadlines.Watched, AutoCloseable {
    private static final int PUSHES_KEPT = 200;

    private final BoundedSampler sampler = new BoundedSampler();
    private final HttpElements elements = new HttpElements(sampler);
    private final Deadlines deadlines;
    private final @Nullable JdkClient pushClient;
    private List<HTTPSampleResult> sent = new ArrayList<>();
    private Map.@Nullable Entry<URI, URL> last;
    private boolean inFlight;
    private boolean aborted;
    private long deadline;

    JMeterTransport(Deadlines deadlines, @Nullable JdkClient pushClient) {
        this.pushClient = pushClient;
        this.deadlines = deadlines;

        deadlines.watch(this);
    }

    HttpElements elements() {
        return elements;
    }

    @Override
    public Response send(Request request) throws IOException {

        begin(request.timeoutMillis());
        HTTPSampleResult result;
        boolean overdue;
        try {
            result = sampler.send(
                    request, asUrl(request.url()), elements.headersOf(request.accept(), request.headers()));
        } finally {
            overdue = end();
        }
        result.setQueryString(Objects.toString(request.shownBody(), ""));
        sent.add(result);
        if (StringUtils.isNumeric(result.getResponseCode())) {
            return new Response(
                    Integer.parseInt(result.getResponseCode()), result.getRedirectLocation(), result.getResponseData());
        }
        String cause = StringUtils.substringAfter(result.getResponseCode(), ": ") + ": "
                + StringUtils.substringAfter(result.getResponseMessage(), ": ");
        throw overdue || ErrorKind.ofException(cause) == ErrorKind.TIMEOUT
                ? new SocketTimeoutException(cause)
                : new IOException(cause);
    }

    @Override
    public void clearCookies() {
        elements.clearCookies();
    }

    @Override
    public @Nullable JdkClient pushClient() {
        return pushClient;
    }

    @Override
    public Map<String, String> headersFor(URI url) {
        return elements.headersFor(asUrl(url));
    }

    /** A step that waits through a flood keeps the first messages, and only the size of the others. */
    @Override
    public void notePush(URI url, String message, byte[] received) {
        if (sent.size() < PUSHES_KEPT) {
            HTTPSampleResult note = new HTTPSampleResult();
            note.sampleStart();
            note.sampleEnd();
            note.setURL(asUrl(url));
            note.setHTTPMethod(message.isEmpty() ? "RECEIVE" : "SEND");
            note.setQueryString(message);
            note.setResponseData(received);
            note.setDataType(SampleResult.TEXT);
            note.setDataEncoding(StandardCharsets.UTF_8.name());
            note.setResponseOK();
            note.setSentBytes(message.length());
            sent.add(note);
        } else {
            HTTPSampleResult last = sent.get(sent.size() - 1);
            last.setBodySize(last.getBodySizeAsLong() + received.length);
            last.setSentBytes(last.getSentBytes() + message.length());
        }
    }

    /** The results of the requests since the last call. */
    List<HTTPSampleResult> takeSent() {
        List<HTTPSampleResult> taken = sent;
        sent = new ArrayList<>();
        return taken;
    }

    void loopStarted(LoopIterationEvent event) {
        sampler.testIterationStart(event);
    }

    /** A request that has not reached its socket yet is aborted on the next round of {@link Deadlines}. */
    synchronized void abort() {
        aborted = true;
        abortIfOverdue();
    }

    @Override
    public synchronized void abortIfOverdue() {
        if (inFlight && (aborted || System.nanoTime() - deadline >= 0)) {
            sampler.interrupt();
        }
    }

    @Override
    public void close() {
        deadlines.forget(this);
        sampler.threadFinished();
    }

    /** Most requests go where the last one went. */
    private URL asUrl(URI address) {
        try {
            if (last == null || !last.getKey().equals(address)) {
                last = Map.entry(address, URI.create(address.toASCIIString()).toURL());
            }
            return last.getValue();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }

    private synchronized void begin(int timeoutMillis) {
        deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(timeoutMillis);
        inFlight = true;
        aborted = false;
    }

    private synchronized boolean end() {
        inFlight = false;
        return System.nanoTime() - deadline >= 0;
    }
}
