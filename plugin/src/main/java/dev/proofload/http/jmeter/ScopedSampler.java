package dev.proofload.http.jmeter;

import dev.proofload.http.HttpFields;
import dev.proofload.http.RequestUrl;
import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.element.FormSampler;
import dev.proofload.jmeter.element.InScope;
import dev.proofload.jmeter.element.PerUser;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.jmeter.element.SuitsVirtualThreads;
import dev.proofload.jmeter.samples.PreciseResult;
import dev.proofload.jmeter.samples.UserSecrets;
import dev.proofload.net.Headers;
import dev.proofload.net.Origin;
import dev.proofload.net.WebRequest;
import dev.proofload.net.client.WebReply;
import dev.proofload.results.ErrorKind;
import dev.proofload.run.Run;
import java.nio.charset.StandardCharsets;

/** A sampler that opens something lasting with a request, which has the fields, the scope and the login of any other. */
public abstract class ScopedSampler extends FormSampler implements SuitsVirtualThreads {
    private static final long serialVersionUID = 1L;

    private final transient PerUser<HttpScope> scope = perUser(() -> HttpScope.of(this), HttpScope::close);
    private final transient PerUser<OutgoingRequests> requests =
            perUser(() -> new OutgoingRequests(this, RequestUrl::withoutWebSocketScheme), unused -> {});

    private transient String shownRequest = "";

    protected ScopedSampler() {}

    @Override
    public void check(Run run) {
        run.secrets().add(HttpFields.HEADERS.key(), StartValues.soFar(this, HttpFields.HEADERS.key()));
        fields().checkKnown(form());
        HttpScope.check(run, this);
    }

    @Override
    public void makeClientReady(Run run) {
        String url = StartValues.soFar(this, HttpFields.ADDRESS.key());
        HttpScope.warmUp(
                run, this, url.startsWith("/") ? Connectors.parameters().base() : url);
    }

    protected final HttpScope scope() {
        return scope.get();
    }

    /**
     * This sample's request. Call before the clock starts, since it may wait for a token.
     *
     * @param usual headers that it gets unless the plan gives some of those names
     */
    protected final WebRequest nextRequest(Headers usual) {
        scope().enter(InScope.configs(getThreadContext()));
        OutgoingRequests.Outgoing outgoing = requests.get().next(scope().base());
        WebRequest request = scope().complete(outgoing.request(), usual.with(outgoing.type()));
        UserSecrets.learnHeaders(request.headersToSend().toString());
        CurrentRun.current()
                .recorder()
                .target(shownScheme(request.origin()) + "://" + request.url().getRawAuthority());
        shownRequest = request + "\n\n" + outgoing.body();
        return request;
    }

    /** Starts the clock for the last {@link #nextRequest}, which the result then shows. */
    protected final PreciseResult startRequest() {
        PreciseResult result = startResult();
        result.setSamplerData(shownRequest);
        return result;
    }

    /** Fails the result for a reply, with the start of its body read, whose status is not the one wanted. */
    protected static PreciseResult wrongStatus(PreciseResult result, WebReply reply, int wanted) {
        String body = CurrentRun.current().secrets().excerpt(new String(reply.body(), StandardCharsets.UTF_8), 300);
        return result.fail(
                ErrorKind.STATUS,
                Integer.toString(reply.status()),
                "Expected status " + wanted + "." + (body.isEmpty() ? "" : " The body is: " + body));
    }

    /** As the report names the target. */
    protected String shownScheme(Origin server) {
        return server.secure() ? "https" : "http";
    }
}
