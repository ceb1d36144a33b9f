package dev.proofload.load.jmeter;

import dev.proofload.run.Deadlines;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.HttpText;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.http.HttpEntityEnclosingRequest;
import org.apache.http.HttpHeaders;
import org.apache.http.client.methods.HttpRequestBase;
import org.apache.http.entity.ByteArrayEntity;
import org.apache.http.protocol.HttpContext;
import org.apache.jmeter.protocol.http.control.CacheManager;
import org.apache.jmeter.protocol.http.sampler.HTTPHC4Impl;
import org.apache.jmeter.protocol.http.sampler.HTTPSampleResult;
import org.apache.jmeter.protocol.http.sampler.HTTPSamplerBase;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.util.JMeterUtils;
import org.jspecify.annotations.Nullable;

/**
 * JMeter's HTTP client, made to send one {@link Request} as it stands. The sockets are the user's, shared with its
 * other HTTP samplers. Only {@link #interrupt} and {@link #abortIfOverdue} may come from another thread.
 */
final class HttpConnection extends HTTPHC4Impl implements Deadlines.Watched {
    record Request(
            String method,
            URL url,
            List<HttpText.Header> headers,
            String body,
            List<HttpText.Header> contentType,
            Duration timeout) {
        Request {
            if (!body.isEmpty() && (method.equals("HEAD") || method.equals("OPTIONS"))) {
                throw new BadInputException("a body cannot be sent with " + method + ". Leave it out, or use POST.");
            }
        }
    }

    static final String KEPT_PROPERTY = "httpsampler.max_bytes_to_store_per_request";
    /** JMeter keeps a whole body unless told otherwise, and one without an end fills the heap before any timeout. */
    private static final int BYTES_KEPT = JMeterUtils.getPropDefault(KEPT_PROPERTY, 16 << 20);

    private final Deadlines deadlines;
    private @Nullable Request request;
    private boolean inFlight;
    private long deadline;

    private HttpConnection(HTTPSamplerBase sampler, Deadlines deadlines) {
        super(sampler);
        this.deadlines = deadlines;
    }

    static HttpConnection open(HTTPSamplerBase sampler, Deadlines deadlines) {
        HttpConnection connection = new HttpConnection(sampler, deadlines);
        deadlines.watch(connection);
        return connection;
    }

    HttpResult send(Request next) {
        request = next;
        try {
            return (HttpResult) sample(next.url(), next.method(), false, 0);
        } finally {
            setInFlight(false);
        }
    }

    void loopStarted() {
        notifyFirstSampleAfterLoopRestart();
    }

    void close() {
        deadlines.forget(this);
        threadFinished();
    }

    @Override
    public synchronized void abortIfOverdue() {
        if (inFlight && System.nanoTime() - deadline >= 0) {
            interrupt();
        }
    }

    @Override
    protected HTTPSampleResult createSampleResult(URL url, String method) {
        HttpResult result = new HttpResult();
        result.setHTTPMethod(method);
        result.setURL(url);
        return result;
    }

    @Override
    protected void setupRequest(URL url, HttpRequestBase http, HTTPSampleResult result) throws IOException {
        super.setupRequest(url, http, result);
        List<HttpText.Header> headers = request().headers();
        headers.forEach(header -> http.removeHeaders(header.name()));
        headers.forEach(header -> http.addHeader(header.name(), header.value()));
        // The client works it out, and refuses a request that already has one.
        http.removeHeaders(HttpHeaders.CONTENT_LENGTH);
        if (!request().body().isEmpty() && !http.containsHeader(HttpHeaders.CONTENT_TYPE)) {
            request().contentType().forEach(type -> http.setHeader(type.name(), type.value()));
        }
    }

    /** The first call after the sample's clock has started. */
    @Override
    protected void handleMethod(String method, HTTPSampleResult result, HttpRequestBase http, HttpContext context) {
        setInFlight(true);
        if (!request().body().isEmpty() && http instanceof HttpEntityEnclosingRequest withBody) {
            withBody.setEntity(new ByteArrayEntity(request().body().getBytes(StandardCharsets.UTF_8)));
            result.setQueryString(request().body());
        }
    }

    @Override
    protected byte[] readResponse(SampleResult result, InputStream body, long length) throws IOException {
        if (BYTES_KEPT <= 0 || (length >= 0 && length <= BYTES_KEPT)) {
            return super.readResponse(result, body, length);
        }
        try (body) {
            byte[] kept = super.readResponse(
                    result, new BoundedInputStream(CloseShieldInputStream.wrap(body), BYTES_KEPT), length);
            if (kept.length == BYTES_KEPT && IOUtils.consume(body) > 0) {
                ((HttpResult) result).noteCutAt(BYTES_KEPT);
            }
            return kept;
        }
    }

    @Override
    protected boolean hasArguments() {
        return false;
    }

    /** Decides whether a GET can carry a body. */
    @Override
    protected boolean getSendParameterValuesAsPostBody() {
        return !request().body().isEmpty();
    }

    @Override
    protected HTTPSampleResult resultProcessing(boolean followingRedirect, int depth, HTTPSampleResult result) {
        return result;
    }

    @Override
    protected boolean getAutoRedirects() {
        return false;
    }

    @Override
    protected @Nullable CacheManager getCacheManager() {
        return null;
    }

    @Override
    protected boolean getUseKeepAlive() {
        return true;
    }

    @Override
    protected int getConnectTimeout() {
        return (int) request().timeout().toMillis();
    }

    @Override
    protected int getResponseTimeout() {
        return (int) request().timeout().toMillis();
    }

    private Request request() {
        return Objects.requireNonNull(request);
    }

    private synchronized void setInFlight(boolean now) {
        inFlight = now;
        deadline = System.nanoTime() + request().timeout().toNanos();
    }
}
