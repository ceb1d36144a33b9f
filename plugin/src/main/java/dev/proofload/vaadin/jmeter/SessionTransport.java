package dev.proofload.vaadin.jmeter;

import dev.proofload.http.jmeter.HttpScope;
import dev.proofload.net.ExchangeStats;
import dev.proofload.net.NetFailure;
import dev.proofload.net.WebRequest;
import dev.proofload.net.client.WebClient;
import dev.proofload.net.client.WebReply;
import dev.proofload.vaadin.protocol.Transport;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** Sends one user's requests as the plan around the step says, and keeps them for the step's result. */
final class SessionTransport implements Transport {
    private final HttpScope scope;
    private final boolean push;
    private final StepRequests sent;

    /** A page's messages differ only in their content, and the scope completes the same request again for free. */
    private @Nullable WebRequest message;

    SessionTransport(HttpScope scope, boolean push, StepRequests sent) {
        this.scope = scope;
        this.push = push;
        this.sent = sent;
    }

    @Override
    public Response send(Request request) throws NetFailure {
        WebRequest own = request.purpose() == Purpose.UIDL ? message(request) : request.withoutContent();
        WebRequest whole = scope.complete(own, request.usualHeaders()).withBody(request.content());
        long start = System.nanoTime();
        try {
            WebReply reply = scope.open(whole, request.timeout());
            Response response = request.read(reply);
            sent.answered(reply, request.shownBody(), start);
            return response;
        } catch (NetFailure failure) {
            sent.failed(whole, failure, request.shownBody(), start);
            throw failure;
        }
    }

    @Override
    public void clearCookies() {
        scope.clearCookies();
    }

    @Override
    public @Nullable WebClient pushClient() {
        return push ? scope.client() : null;
    }

    @Override
    public WebRequest pushRequest(URI url) {
        return scope.complete(WebRequest.get(url), BROWSER_HEADERS);
    }

    @Override
    public void notePushConnection(ExchangeStats stats) {
        scope.recordConnection(stats);
    }

    @Override
    public void notePush(URI url, String message, byte[] received) {
        sent.pushed(url, message, received);
    }

    private WebRequest message(Request request) {
        if (message == null || !message.url().equals(request.url())) {
            message = request.withoutContent();
        }
        return message;
    }
}
