package dev.proofload.vaadin.jmeter;

import dev.proofload.vaadin.protocol.Replies;
import dev.proofload.vaadin.protocol.Transport;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.util.Objects;
import org.apache.http.client.methods.HttpEntityEnclosingRequestBase;
import org.apache.http.entity.ByteArrayEntity;
import org.apache.jmeter.engine.event.LoopIterationEvent;
import org.apache.jmeter.protocol.http.control.CacheManager;
import org.apache.jmeter.protocol.http.control.CookieManager;
import org.apache.jmeter.protocol.http.control.HeaderManager;
import org.apache.jmeter.protocol.http.sampler.HTTPHC4Impl;
import org.apache.jmeter.protocol.http.sampler.HTTPSampleResult;
import org.apache.jmeter.protocol.http.sampler.HTTPSamplerBase;
import org.apache.jmeter.samplers.SampleResult;
import org.jspecify.annotations.Nullable;

/**
 * JMeter's HttpClient4 sampler with a binary request body and a limit on the reply. JMeter's own holds a reply of any
 * size in memory. Only {@link #interrupt} may come from another thread.
 */
final class BoundedSampler extends HTTPSamplerBase {
    private static final long serialVersionUID = 1L;

    private final transient Client client = new Client();
    private transient Transport.@Nullable Request request;
    private transient @Nullable HeaderManager headers;
    private transient @Nullable CookieManager cookies;

    /** Keeps a byte more than a reply may have. The rest of a download is read and dropped; any other rest is not read. */
    HTTPSampleResult send(Transport.Request next, URL url, HeaderManager itsHeaders) {
        request = next;
        headers = itsHeaders;
        try {
            return sample(url, next.method(), false, 0);
        } finally {
            request = null;
        }
    }

    void useCookies(CookieManager manager) {
        cookies = manager;
    }

    void interrupt() {
        client.interrupt();
    }

    @Override
    public byte[] readResponse(SampleResult result, InputStream in, long length) throws IOException {
        result.latencyEnd();
        byte[] start = in.readNBytes(Replies.MAX_BYTES + 1);
        if (start.length > Replies.MAX_BYTES && request().purpose() == Transport.Purpose.DOWNLOAD) {
            in.transferTo(OutputStream.nullOutputStream());
        } else if (start.length > Replies.MAX_BYTES) {
            interrupt(); // Closing the stream would read all of it.
            return start;
        }
        in.close();
        return start;
    }

    @Override
    public void testIterationStart(LoopIterationEvent event) {
        client.notifyFirstSampleAfterLoopRestart();
    }

    @Override
    public void threadFinished() {
        client.threadFinished();
    }

    @Override
    protected HTTPSampleResult sample(URL url, String method, boolean followingRedirect, int depth) {
        return client.sample(url, method, followingRedirect, depth);
    }

    private Transport.Request request() {
        return Objects.requireNonNull(request);
    }

    /** It answers from the request what JMeter's would look up in the sampler's properties, which costs more than sending. */
    private final class Client extends HTTPHC4Impl {
        Client() {
            super(BoundedSampler.this);
        }

        @Override
        protected String setupHttpEntityEnclosingRequestData(HttpEntityEnclosingRequestBase http) {
            http.setEntity(
                    new ByteArrayEntity(Objects.requireNonNullElse(request().content(), new byte[0])));
            return "";
        }

        @Override
        protected @Nullable HeaderManager getHeaderManager() {
            return headers;
        }

        @Override
        protected @Nullable CookieManager getCookieManager() {
            return cookies;
        }

        @Override
        protected @Nullable CacheManager getCacheManager() {
            return null;
        }

        @Override
        protected int getConnectTimeout() {
            return request().timeoutMillis();
        }

        @Override
        protected int getResponseTimeout() {
            return request().timeoutMillis();
        }

        @Override
        protected boolean getUseKeepAlive() {
            return true;
        }

        @Override
        protected boolean getAutoRedirects() {
            return false;
        }

        @Override
        protected HTTPSampleResult resultProcessing(boolean followingRedirect, int depth, HTTPSampleResult result) {
            return result;
        }

        @Override
        protected HTTPSampleResult sample(URL url, String method, boolean followingRedirect, int depth) {
            return super.sample(url, method, followingRedirect, depth);
        }

        @Override
        protected void notifyFirstSampleAfterLoopRestart() {
            super.notifyFirstSampleAfterLoopRestart();
        }

        @Override
        protected void threadFinished() {
            super.threadFinished();
        }
    }
}
