package dev.proofload.vaadin.jmeter;

import dev.proofload.vaadin.protocol.Replies;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.util.Objects;
import org.apache.http.client.methods.HttpEntityEnclosingRequestBase;
import org.apache.http.entity.ByteArrayEntity;
import org.apache.jmeter.engine.event.LoopIterationEvent;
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
    private transient byte @Nullable [] body;
    private transient boolean readsToTheEnd;

    /** Keeps a byte more than a reply may have. The rest is read and dropped if {@code toTheEnd}, or else not read. */
    HTTPSampleResult send(String method, URL url, byte @Nullable [] content, boolean toTheEnd) {
        body = content;
        readsToTheEnd = toTheEnd;
        try {
            return sample(url, method, false, 0);
        } finally {
            body = null;
        }
    }

    void interrupt() {
        client.interrupt();
    }

    @Override
    public byte[] readResponse(SampleResult result, InputStream in, long length) throws IOException {
        result.latencyEnd();
        byte[] start = in.readNBytes(Replies.MAX_BYTES + 1);
        if (start.length > Replies.MAX_BYTES && readsToTheEnd) {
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

    /** Most of its methods are overridden only to make them visible here. */
    private final class Client extends HTTPHC4Impl {
        Client() {
            super(BoundedSampler.this);
        }

        @Override
        protected String setupHttpEntityEnclosingRequestData(HttpEntityEnclosingRequestBase request) {
            request.setEntity(new ByteArrayEntity(Objects.requireNonNullElse(body, new byte[0])));
            return "";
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
