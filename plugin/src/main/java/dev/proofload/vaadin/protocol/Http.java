package dev.proofload.vaadin.protocol;

import dev.proofload.net.NetFailure;
import dev.proofload.net.Urls;
import dev.proofload.net.client.Redirects;
import dev.proofload.vaadin.protocol.Transport.Purpose;
import dev.proofload.vaadin.protocol.Transport.Request;
import dev.proofload.vaadin.protocol.Transport.Response;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Holds all requests and waits of a step to one deadline. Interrupting the thread ends them. Only {@link #wake} is for other threads. */
public final class Http {
    private final Transport transport;
    private final Semaphore wakeUps = new Semaphore(0);
    private final RequestTally tally = new RequestTally();
    private Duration timeout = Duration.ZERO;
    private long deadline;

    /** A reply, with the address that gave it after redirects. */
    record FinalReply(URI url, Response response) {}

    public Http(Transport transport) {
        this.transport = transport;
    }

    public void startStep(Duration timeout) {
        this.timeout = timeout;
        deadline = System.nanoTime() + timeout.toNanos();
    }

    public RequestTally tally() {
        return tally;
    }

    public long nanosLeft() {
        return deadline - System.nanoTime();
    }

    public long timeoutMillis() {
        return timeout.toMillis();
    }

    /** Sleeps until something is pushed, but not past the deadline. It may return early. */
    public void pause(long nanos) {
        try {
            sleep(Math.min(nanos, nanosLeft()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        requireRunning();
    }

    /** The same between steps, where there is no deadline. */
    public void sleep(long nanos) throws InterruptedException {
        if (wakeUps.tryAcquire(nanos, TimeUnit.NANOSECONDS)) {
            wakeUps.drainPermits();
        }
    }

    void wake() {
        wakeUps.release();
    }

    /** Pauses for a push, or fails with these words once the step's time is up. */
    void await(String missing) {
        requireTime(missing);
        pause(Long.MAX_VALUE);
    }

    void requireTime(String missing) {
        requireRunning();
        if (nanosLeft() <= 0) {
            throw new VaadinFailure(FailureKind.TIMEOUT, missing + " within the step's " + timeoutMillis() + " ms");
        }
    }

    Transport transport() {
        return transport;
    }

    void clearCookies() {
        transport.clearCookies();
    }

    Response get(Purpose purpose, URI url) {
        return send(new Request(purpose, "GET", url, null, null, null, null, timeLeft()));
    }

    Response post(Purpose purpose, URI url, String contentType, String body, String shownBody) {
        return send(new Request(purpose, "POST", url, contentType, body, shownBody, null, timeLeft()));
    }

    Response upload(URI url, String contentType, Transport.Attachment file, String shown) {
        return send(new Request(Purpose.UPLOAD, "POST", url, contentType, null, shown, file, timeLeft()));
    }

    FinalReply follow(Purpose purpose, URI url, Response first) {
        FinalReply at = new FinalReply(url, first);
        for (int hops = 0; at.response().isRedirect(); hops++) {
            if (hops == Redirects.MOST) {
                throw new VaadinFailure(
                        FailureKind.BAD_REPLY, url + " still redirects after " + hops + " hops, to " + at.url());
            }
            URI next = Links.resolve(at.url(), String.valueOf(at.response().location()));
            at = new FinalReply(next, get(purpose, next));
        }
        return at;
    }

    static void requireSuccess(Response response, String what) {
        if (response.status() / 100 != 2 && response.status() != 304) {
            String reason = what + " answered HTTP " + response.status() + " with " + Replies.describe(response.body());
            throw new VaadinFailure(FailureKind.HTTP_STATUS, reason, "", response.status(), null);
        }
    }

    Duration timeLeft() {
        long left = nanosLeft();
        if (left <= 0) {
            throw new VaadinFailure(FailureKind.TIMEOUT, "not finished within " + timeoutMillis() + " ms");
        }
        return Duration.ofNanos(left);
    }

    private Response send(Request request) {
        requireRunning();
        if (!Urls.isHttp(request.url())) {
            throw new VaadinFailure(
                    FailureKind.BAD_REPLY, "the app leads to " + request.url() + ", which is not a web address");
        }
        tally.sent();
        try {
            return transport.send(request);
        } catch (NetFailure e) {
            requireRunning();
            if (e.kind() == NetFailure.Kind.TIMEOUT) {
                String reason = "no reply to " + request + " within the step's " + timeoutMillis() + " ms";
                throw new VaadinFailure(FailureKind.TIMEOUT, reason, "", 0, e);
            }
            throw new VaadinFailure(FailureKind.CONNECTION, request + " failed: " + e, "", 0, e);
        }
    }

    private static void requireRunning() {
        if (Thread.currentThread().isInterrupted()) {
            throw new VaadinFailure(FailureKind.INTERRUPTED, "stopped before it finished");
        }
    }
}
