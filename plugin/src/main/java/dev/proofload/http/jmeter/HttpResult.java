package dev.proofload.http.jmeter;

import dev.proofload.jmeter.samples.Precise;
import dev.proofload.jmeter.samples.PreciseResult;
import dev.proofload.jmeter.samples.UserSecrets;
import dev.proofload.jmeter.samples.XmlResults;
import dev.proofload.net.ExchangeStats;
import dev.proofload.net.Headers;
import dev.proofload.net.NetFailure;
import dev.proofload.net.Origin;
import dev.proofload.net.WebRequest;
import dev.proofload.net.client.WebReply;
import dev.proofload.results.ErrorKind;
import dev.proofload.settings.Secrets;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.apache.jmeter.assertions.AssertionResult;
import org.apache.jmeter.protocol.http.sampler.HTTPSampleResult;
import org.jspecify.annotations.Nullable;

/**
 * An exchange as JMeter's assertions, extractors and listeners know it, timed in nanoseconds. The text of its headers is
 * made only when something asks for it.
 */
public final class HttpResult extends HTTPSampleResult implements Precise {
    private static final long serialVersionUID = 1L;
    private static final String NOT_HTTP = ErrorKind.NETWORK_FAILURE + ": ";

    private long durationNanos;
    private @Nullable ErrorKind errorKind;
    private transient @Nullable Headers sent;
    private transient @Nullable Headers received;
    private transient String version = "";
    private transient String reason = "";
    private transient int status;

    /**
     * An exchange that has just ended. It fails unless it is then given a reply.
     *
     * @param url the request's, as {@link #url} gives it
     */
    public HttpResult(WebRequest request, URL url, long nanos) {
        this(request, url, nanos, 0);
    }

    /** One that ended a while ago. */
    public HttpResult(WebRequest request, URL url, long nanos, long nanosSince) {
        XmlResults.tag(HttpResult.class);
        durationNanos = nanos;
        long now = currentTimeInMillis() - millis(nanosSince);
        setStartTime(now - millis(nanos));
        setEndTime(now);
        setHTTPMethod(request.method());
        setURL(url);
    }

    public static URL url(URI address) {
        try {
            return Origin.asHttp(address).toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Takes a reply whose body has been read. As in JMeter, a status below 400 is a success. */
    public HttpResult answered(WebReply reply) {
        Headers headers = reply.headers();
        received = headers;
        version = reply.version();
        reason = reply.reason();
        status = reply.status();
        setResponseCode(status == 200 ? "200" : Integer.toString(status));
        setResponseMessage(reason);
        setSuccessful(status < 400);
        setResponseData(reply.body());
        String type = headers.first("Content-Type");
        if (type != null) {
            setContentType(type);
            setEncodingAndType(type);
        }
        if (status / 100 == 3) {
            setRedirectLocation(headers.first("Location"));
        }
        // The line with the status, and the empty one. HTTP/2 compresses them, and its share cannot be told apart.
        int headerBytes = version.equals("HTTP/2") ? 0 : headers.length() + version.length() + reason.length() + 9;
        take(reply.sentHeaders(), reply.stats(), headerBytes);
        return this;
    }

    /** Worded as JMeter's own, so that a result file tells the kind too. */
    public HttpResult failed(WebRequest request, NetFailure failure) {
        take(request.headersToSend(), failure.stats(), 0);
        setResponseCode(NOT_HTTP + failure.kind().exceptionName());
        setResponseMessage(failure.getMessage());
        setDataType(TEXT);
        setResponseData(failure.toString(), StandardCharsets.UTF_8.name());
        errorKind = kindOf(failure);
        return this;
    }

    /** Fails another kind of result in the same words. */
    public static PreciseResult fail(PreciseResult result, NetFailure failure) {
        return result.fail(kindOf(failure), NOT_HTTP + failure.kind().exceptionName(), failure.getMessage());
    }

    /** What is not HTTP has no good status, so it is not a wrong answer. */
    public static ErrorKind kindOf(NetFailure failure) {
        return switch (failure.kind()) {
            case ABORTED, PROTOCOL -> ErrorKind.OTHER;
            default -> ErrorKind.valueOf(failure.kind().name());
        };
    }

    /** Adds the traffic of a redirect that was followed on the way to the reply. */
    void cameThrough(WebReply redirect) {
        setSentBytes(getSentBytes() + redirect.stats().bytesSent());
        setBodySize(getBodySizeAsLong() + redirect.stats().bytesReceived());
        setConnectTime(getConnectTime()
                + millis(redirect.stats().connectNanos() + redirect.stats().tlsNanos()));
        UserSecrets.learnHeaders(redirect.sentHeaders().toString() + redirect.headers());
    }

    /** For a reply that was complete, but only after its deadline. */
    void timedOut(Duration timeout) {
        setResponseCode(NOT_HTTP + NetFailure.Kind.TIMEOUT.exceptionName());
        setResponseMessage("No complete reply within " + timeout.toMillis() + " ms");
        setSuccessful(false);
        errorKind = ErrorKind.TIMEOUT;
    }

    /** For a reply that is not the one expected. */
    void refute(ErrorKind kind, String message) {
        AssertionResult assertion = new AssertionResult("Expected reply");
        assertion.setFailure(true);
        assertion.setFailureMessage(message);
        addAssertionResult(assertion);
        setSuccessful(false);
        errorKind = kind;
    }

    @Override
    public void span(long nanos) {
        durationNanos = nanos;
        long now = currentTimeInMillis();
        setStartTime(now - millis(nanos));
        setEndTime(now);
    }

    @Override
    public long durationNanos() {
        return durationNanos;
    }

    @Override
    public Optional<ErrorKind> errorKind() {
        return Optional.ofNullable(errorKind);
    }

    @Override
    public boolean mayHaveSecretHeaders() {
        return maySignifySecret(sent) || maySignifySecret(received);
    }

    /** Without the cookies, which JMeter shows apart. */
    @Override
    public String getRequestHeaders() {
        Headers headers = sent;
        if (headers != null) {
            setRequestHeaders(headers.without("Cookie").toString());
        }
        return super.getRequestHeaders();
    }

    @Override
    public void setRequestHeaders(String text) {
        super.setRequestHeaders(text);
        sent = null;
    }

    @Override
    public String getResponseHeaders() {
        Headers headers = received;
        if (headers != null) {
            StringBuilder text = new StringBuilder(headers.length() + 32).append(version);
            text.append(' ').append(status).append(' ').append(reason).append('\n');
            setResponseHeaders(headers.appendTo(text, "\n").toString());
        }
        return super.getResponseHeaders();
    }

    @Override
    public void setResponseHeaders(String text) {
        super.setResponseHeaders(text);
        received = null;
    }

    private void take(Headers requestHeaders, ExchangeStats stats, int headerBytes) {
        sent = requestHeaders;
        setCookies(Objects.toString(requestHeaders.first("Cookie"), ""));
        setSentBytes(stats.bytesSent());
        setHeadersSize((int) Math.min(headerBytes, stats.bytesReceived()));
        setBodySize(stats.bytesReceived() - getHeadersSize());
        setConnectTime(millis(stats.connectNanos() + stats.tlsNanos()));
        if (stats.firstByteNanos() > 0) {
            // Counted back from the end, since a login's challenge or a redirect may have come first.
            setLatency(Math.max(0, millis(durationNanos - (stats.totalNanos() - stats.firstByteNanos()))));
        }
    }

    private static boolean maySignifySecret(@Nullable Headers headers) {
        for (int at = 0; headers != null && at < headers.size(); at++) {
            if (Secrets.maySignifySecret(headers.name(at))) {
                return true;
            }
        }
        return headers == null;
    }

    private static long millis(long nanos) {
        return (nanos + 500_000) / 1_000_000;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        setRequestHeaders(getRequestHeaders());
        setResponseHeaders(getResponseHeaders());
        out.defaultWriteObject();
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        XmlResults.arrived(HttpResult.class);
    }
}
