package dev.proofload.vaadin.protocol;

import dev.proofload.vaadin.protocol.Transport.Purpose;
import dev.proofload.vaadin.protocol.Transport.Request;
import dev.proofload.vaadin.protocol.Transport.Response;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Holds all requests and waits of a step to one deadline. Only {@link #interrupt} and {@link #wake} are for other threads. */
public final class Http {
    private static final int MAX_REDIRECTS = 20;

    private final Transport transport;
    private final Semaphore wakeUps = new Semaphore(0);
    private volatile boolean stopped;
    private Duration timeout = Duration.ZERO;
    private long deadline;

    /** A reply, with the address that gave it after redirects. */
    record Landing(URI url, Response response) {}

    public Http(Transport transport) {
        this.transport = transport;
    }

    public void startStep(Duration timeout) {
        this.timeout = timeout;
        deadline = System.nanoTime() + timeout.toNanos();
        stopped = false;
    }

    public long nanosLeft() {
        return deadline - System.nanoTime();
    }

    public long timeoutMillis() {
        return timeout.toMillis();
    }

    public void interrupt() {
        stopped = true;
        wake();
    }

    /** Sleeps until something is pushed, but not past the deadline. It may return early. */
    public void pause(long nanos) {
        try {
            if (!stopped) {
                sleep(Math.min(nanos, nanosLeft()));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (isInterrupted()) {
            throw interrupted();
        }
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
        return send(new Request(purpose, "GET", url, null, null, null, null, millisLeft()));
    }

    Response post(Purpose purpose, URI url, String contentType, String body, String shownBody) {
        return send(new Request(purpose, "POST", url, contentType, body, shownBody, null, millisLeft()));
    }

    Response upload(URI url, String contentType, Transport.Attachment file, String shown) {
        return send(new Request(Purpose.UPLOAD, "POST", url, contentType, null, shown, file, millisLeft()));
    }

    Landing follow(Purpose purpose, URI url, Response first) {
        Landing at = new Landing(url, first);
        for (int hops = 0; at.response().isRedirect(); hops++) {
            if (hops == MAX_REDIRECTS) {
                throw new VaadinFailure(
                        FailureKind.BAD_REPLY, url + " still redirects after " + hops + " hops, to " + at.url());
            }
            URI next = Urls.resolve(at.url(), String.valueOf(at.response().location()));
            at = new Landing(next, get(purpose, next));
        }
        return at;
    }

    static void requireSuccess(Response response, String what) {
        if (response.status() / 100 != 2 && response.status() != 304) {
            String reason = what + " answered HTTP " + response.status() + " with " + Replies.describe(response.body());
            throw new VaadinFailure(FailureKind.HTTP_STATUS, reason, "", response.status(), null);
        }
    }

    private int millisLeft() {
        long left = nanosLeft();
        if (left <= 0) {
            throw new VaadinFailure(FailureKind.TIMEOUT, "not finished within " + timeoutMillis() + " ms");
        }
        return (int) Math.min(Integer.MAX_VALUE, TimeUnit.NANOSECONDS.toMillis(left) + 1);
    }

    private Response send(Request request) {
        if (isInterrupted()) {
            throw interrupted();
        }
        if (!Urls.isHttp(request.url())) {
            throw new VaadinFailure(
                    FailureKind.BAD_REPLY, "the app leads to " + request.url() + ", which is not a web address");
        }
        try {
            return transport.send(request);
        } catch (SocketTimeoutException e) {
            String reason = "no reply to " + request + " within the step's " + timeoutMillis() + " ms";
            throw new VaadinFailure(FailureKind.TIMEOUT, reason, "", 0, e);
        } catch (IOException e) {
            throw isInterrupted()
                    ? interrupted()
                    : new VaadinFailure(FailureKind.CONNECTION, request + " failed: " + e, "", 0, e);
        }
    }

    private boolean isInterrupted() {
        return stopped || Thread.currentThread().isInterrupted();
    }

    private static VaadinFailure interrupted() {
        return new VaadinFailure(FailureKind.INTERRUPTED, "stopped before it finished");
    }
}
