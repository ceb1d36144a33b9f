package dev.proofload.vaadin.protocol;

import dev.proofload.concurrent.Daemons;
import dev.proofload.net.WebRequest;
import dev.proofload.net.client.WebClient;
import dev.proofload.net.client.WebReply;
import java.io.IOException;
import java.net.SocketException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;

/**
 * Push by long polling: the server holds each request until it has a message, and the next follows at once. A thread of
 * its own waits for them.
 */
final class PollingPush extends PushConnection {
    private static final ThreadFactory THREADS = Daemons.forWaiting("long-poll");

    /** The address of the next request, from the tracking id and the last {@code syncId} seen. */
    private final BiFunction<String, Integer, URI> address;

    private final Transport transport;
    private final AtomicInteger lastSeen;
    private final Thread thread;
    private volatile WebRequest request;

    PollingPush(
            String trackingId,
            Runnable wake,
            Transport transport,
            WebClient client,
            BiFunction<String, Integer, URI> address,
            int syncId) {
        super(trackingId, wake);
        this.transport = transport;
        this.address = address;
        lastSeen = new AtomicInteger(syncId);
        request = withCurrentCookies(address.apply(trackingId, syncId));
        thread = THREADS.newThread(() -> poll(client));
    }

    void start() {
        connected();
        thread.start();
    }

    /** Cookies change with replies, and the server repeats a message until it hears that it was seen. */
    void update(int syncId) {
        request = withCurrentCookies(request.url());
        lastSeen.accumulateAndGet(syncId, Math::max);
    }

    @Override
    void arrived(byte[] message) {
        // Past a gap nothing counts as seen, or the server would drop the missing message instead of repeating it.
        lastSeen.accumulateAndGet(
                Replies.message(message).path("syncId").asInt(-1), (seen, next) -> next == seen + 1 ? next : seen);
    }

    @Override
    void hangUp(boolean inOrder) {
        thread.interrupt();
    }

    /** Only the user's thread may ask for its cookies. */
    private WebRequest withCurrentCookies(URI url) {
        WebRequest own = transport.pushRequest(url);
        return own.withCookies(null).withHeaders(own.headersToSend());
    }

    private void poll(WebClient client) {
        try {
            while (ending() == null) {
                WebRequest next = request.to("GET", address.apply(trackingId(), lastSeen.get()));
                WebReply reply =
                        client.open(next, ChronoUnit.MILLENNIA.getDuration()).readAtMost(Replies.MAX_BYTES + 1);
                transport.notePushConnection(reply.stats());
                Replies.requireWithinLimit(reply.body().length);
                String text = new String(reply.body(), StandardCharsets.UTF_8);
                if (reply.status() != 200 || text.isBlank()) {
                    String answer = "a long poll was answered with HTTP " + reply.status() + " and "
                            + Replies.describe(reply.body());
                    // A proxy's 5xx and a stopping server's empty answer both say that the app has gone.
                    throw reply.status() == 200 || reply.status() >= 500
                            ? new SocketException(answer)
                            : new IOException(answer);
                }
                read(text);
            }
        } catch (IOException | RuntimeException e) {
            end(e);
        }
    }
}
