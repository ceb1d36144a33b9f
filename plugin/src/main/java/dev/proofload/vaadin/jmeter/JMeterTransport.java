package dev.proofload.vaadin.jmeter;

import dev.proofload.results.ErrorKind;
import dev.proofload.run.Deadlines;
import dev.proofload.vaadin.protocol.Transport;
import dev.proofload.vaadin.protocol.Transport.Purpose;
import dev.proofload.vaadin.protocol.Transport.Request;
import dev.proofload.vaadin.protocol.Transport.Response;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.engine.event.LoopIterationEvent;
import org.apache.jmeter.protocol.http.sampler.HTTPSampleResult;

/**
 * Sends one user's requests through a private HTTP sampler of JMeter's, and keeps their results for the step. Only
 * {@link #abort} and {@link #abortIfOverdue} may come from another thread.
 */
final class JMeterTransport implements Transport, Deadlines.Watched, AutoCloseable {
    private final BoundedSampler sampler = new BoundedSampler();
    private final HttpElements elements = new HttpElements(sampler);
    private final Deadlines deadlines;
    private List<HTTPSampleResult> sent = new ArrayList<>();
    private boolean inFlight;
    private boolean aborted;
    private long deadline;

    JMeterTransport(Deadlines deadlines) {
        this.deadlines = deadlines;
        sampler.setUseKeepAlive(true);
        sampler.setFollowRedirects(false);
        sampler.setAutoRedirects(false);

        deadlines.watch(this);
    }

    HttpElements elements() {
        return elements;
    }

    @Override
    public Response send(Request request) throws IOException {
        describe(request);
        begin(request.timeoutMillis());
        HTTPSampleResult result;
        boolean overdue;
        try {
            result = sampler.send(
                    request.method(),
                    new URL(request.url().toASCIIString()),
                    request.content(),
                    request.purpose() == Purpose.DOWNLOAD);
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

    private void describe(Request request) {

        sampler.setConnectTimeout(Integer.toString(request.timeoutMillis()));
        sampler.setResponseTimeout(Integer.toString(request.timeoutMillis()));
        elements.setHeaders(request.accept(), request.headers());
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
