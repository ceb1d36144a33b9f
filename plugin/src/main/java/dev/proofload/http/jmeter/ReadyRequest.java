package dev.proofload.http.jmeter;

import dev.proofload.http.jmeter.OutgoingRequests.Outgoing;
import dev.proofload.jmeter.element.PreparedRequest;
import dev.proofload.net.NetFailure;
import dev.proofload.net.WebRequest;
import dev.proofload.net.client.Redirects;
import dev.proofload.net.client.WebReply;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.jmeter.samplers.SampleResult;

/**
 * One sample's request with all that sending and checking it takes.
 *
 * @param keep bytes of the reply's body
 */
record ReadyRequest(
        String label,
        Outgoing outgoing,
        WebRequest request,
        Duration timeout,
        boolean followsRedirects,
        int keep,
        HttpScope scope,
        ExpectedReply expected)
        implements PreparedRequest {
    @Override
    public SampleResult send() {
        return exchange(scope::open, request).get();
    }

    /** A cookie jar is for one thread, so the copy has the cookies as a header. */
    @Override
    public Callable<Supplier<SampleResult>> copy() {
        WebRequest alone = request.withCookies(null).withHeaders(request.headersToSend());
        return () -> exchange(this::openBeside, alone);
    }

    private WebReply openBeside(WebRequest sent, Duration left) throws NetFailure {
        scope.requireLogin();
        WebReply reply = scope.client().open(sent, left);
        scope.recordConnection(reply.stats());
        return reply;
    }

    /** What it returns checks the reply, which only the user's thread may do. */
    private Supplier<SampleResult> exchange(Redirects.Sender client, WebRequest sent) {
        long start = System.nanoTime();
        try {
            List<WebReply> redirects = followsRedirects ? new ArrayList<>() : List.of();
            WebReply reply = followsRedirects
                    ? Redirects.follow(client, sent, timeout, keep, redirects::add)
                    : client.open(sent, timeout).read(keep);
            HttpResult result = resultSince(start).answered(reply);
            return () -> checked(result, reply, redirects);
        } catch (NetFailure failure) {
            HttpResult result = resultSince(start).failed(sent, failure);
            return () -> result;
        }
    }

    private HttpResult checked(HttpResult result, WebReply reply, List<WebReply> redirects) {
        if (followsRedirects) {
            redirects.forEach(result::cameThrough);
        }
        if (result.durationNanos() >= timeout.toNanos()) {
            result.timedOut(timeout);
        } else {
            expected.check(reply, redirects, result);
        }
        return result;
    }

    private HttpResult resultSince(long start) {
        HttpResult result = new HttpResult(outgoing.request(), outgoing.url(), System.nanoTime() - start);
        result.setSampleLabel(label);
        result.setQueryString(outgoing.body());
        return result;
    }
}
