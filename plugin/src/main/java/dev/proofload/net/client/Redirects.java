package dev.proofload.net.client;

import dev.proofload.net.Headers;
import dev.proofload.net.NetFailure;
import dev.proofload.net.RequestBody;
import dev.proofload.net.Urls;
import dev.proofload.net.WebRequest;
import dev.proofload.settings.BadInputException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Follows redirects as a browser does, for those who ask for it. */
public final class Redirects {
    public static final int MOST = 20;

    private static final Set<Integer> STATUSES = Set.of(301, 302, 303, 307, 308);

    /** Returns once the reply's headers are in. */
    public interface Sender {
        WebReply open(WebRequest request, Duration timeout) throws NetFailure;
    }

    private Redirects() {}

    /**
     * Sends the request and those that it leads to, all within the timeout, and gives the last reply.
     *
     * @param keep bytes of each body
     * @param passed sees each reply that redirects
     */
    public static WebReply follow(
            Sender client, WebRequest first, Duration timeout, int keep, Consumer<WebReply> passed) throws NetFailure {
        long start = System.nanoTime();
        WebReply reply = client.open(first, timeout).read(keep);
        for (int hops = 0; ; hops++) {
            Optional<WebRequest> next = next(reply);
            if (next.isEmpty()) {
                return reply;
            }
            passed.accept(reply);
            if (hops == MOST) {
                throw unusable(reply, "It still redirects after " + MOST + " hops");
            }
            try {
                reply = client.open(next.get(), timeout.minusNanos(System.nanoTime() - start))
                        .read(keep);
            } catch (NetFailure e) {
                // The first request did arrive, whatever became of this one.
                String message = e.kind() == NetFailure.Kind.TIMEOUT ? Diagnosis.overdue(timeout, "") : e.getMessage();
                throw new NetFailure(e.kind(), message + " (after a redirect)", false, e.stats(), e.getCause());
            }
        }
    }

    /** The request that a reply leads to, if any. Credentials given as headers do not go along to another origin. */
    public static Optional<WebRequest> next(WebReply reply) throws NetFailure {
        String location = reply.headers().first("Location");
        if (location == null || !STATUSES.contains(reply.status())) {
            return Optional.empty();
        }
        WebRequest last = reply.request();
        boolean becomesGet = reply.status() == 303
                ? !last.method().equals("HEAD")
                : reply.status() < 303 && last.method().equals("POST");
        try {
            WebRequest next = last.to(becomesGet ? "GET" : last.method(), resolve(last.url(), location));
            Headers headers = next.origin().equals(last.origin())
                    ? last.headers()
                    : last.headers().without("Authorization").without("Cookie").without("Host");
            return Optional.of(
                    becomesGet
                            ? next.withBody(RequestBody.NONE)
                                    .withHeaders(headers.without("Content-Type").without("Content-Encoding"))
                            : next.withHeaders(headers));
        } catch (BadInputException e) {
            throw unusable(reply, "It redirects to something that is not a web address");
        }
    }

    /** Headers are read as ISO-8859-1, and servers that leave a location unescaped mean UTF-8. */
    private static URI resolve(URI base, String location) {
        return Urls.resolve(base, new String(location.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8));
    }

    private static NetFailure unusable(WebReply reply, String message) {
        return new NetFailure(NetFailure.Kind.PROTOCOL, message, false, reply.stats(), null);
    }
}
