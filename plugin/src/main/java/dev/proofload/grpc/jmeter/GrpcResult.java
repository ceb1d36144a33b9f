package dev.proofload.grpc.jmeter;

import dev.proofload.grpc.Reply;
import dev.proofload.jmeter.samples.PreciseResult;
import dev.proofload.results.ErrorKind;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The result of a call or a step. The response becomes JSON, and the metadata text, when something first asks, which a
 * listener may do from a thread of its own.
 */
final class GrpcResult extends PreciseResult {
    private static final long serialVersionUID = 1L;

    private transient volatile @Nullable Reply unreadBody;
    private transient volatile @Nullable Reply unreadMetadata;

    /** Its clock is running. */
    GrpcResult(String label, String request, String metadata) {
        setSampleLabel(label);
        setSamplerData(request);
        setRequestHeaders(metadata);
        setDataType(TEXT);
        setContentType("application/json");
        setDataEncoding(StandardCharsets.UTF_8.name());
        sampleStart();
    }

    void finish(Reply reply, boolean stream) {
        sampleEnd();
        String code = reply.status().getCode().name();
        Optional<Reply.Problem> problem = reply.problem();
        if (problem.isPresent()) {
            fail(problem.get().kind(), code, problem.get().message());
        } else {
            setSuccessful(true);
            setResponseCode(code);
            setResponseMessage(stream && reply.status().isOk() ? traffic(reply) : reply.message());
        }
        // gRPC takes a request before it has a connection for it.
        boolean unsent = errorKind().filter(ErrorKind::isBeforeSending).isPresent();
        setSentBytes(unsent ? 0 : reply.sentBytes());
        setBodySize(reply.receivedBytes());
        setLatency(Math.min(getTime(), reply.firstMessageNanos().orElse(0) / 1_000_000));
        unreadBody = reply;
        unreadMetadata = reply;
    }

    @Override
    public byte[] getResponseData() {
        printBody();
        return super.getResponseData();
    }

    @Override
    public String getResponseDataAsString() {
        printBody();
        return super.getResponseDataAsString();
    }

    @Override
    public void setResponseData(byte[] response) {
        super.setResponseData(response);
        unreadBody = null;
    }

    @Override
    public void setResponseData(String response, String encoding) {
        super.setResponseData(response, encoding);
        unreadBody = null;
    }

    @Override
    public String getResponseHeaders() {
        Reply reply = unreadMetadata;
        if (reply != null) {
            setResponseHeaders(reply.metadata());
        }
        return super.getResponseHeaders();
    }

    @Override
    public void setResponseHeaders(String headers) {
        super.setResponseHeaders(headers);
        unreadMetadata = null;
    }

    /** A remote engine sends its results away, and the reply stays behind. */
    private Object writeReplace() {
        printBody();
        getResponseHeaders();
        return this;
    }

    private void printBody() {
        Reply reply = unreadBody;
        if (reply != null) {
            String body;
            try {
                body = reply.json();
            } catch (UncheckedIOException e) {
                body = String.valueOf(e.getMessage());
            }
            setResponseData(body, StandardCharsets.UTF_8.name());
        }
    }

    private String traffic(Reply reply) {
        long perSecond = Math.round(Math.max(reply.sent(), reply.received()) * 1e9 / Math.max(1, durationNanos()));
        return "Sent " + reply.sent() + " and received " + reply.received() + " at " + perSecond + " a second";
    }
}
