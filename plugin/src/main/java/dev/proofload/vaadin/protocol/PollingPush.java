package dev.proofload.vaadin.protocol;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Push by long polling: the server holds each request until it has a message, and the next follows at once. */
@SuppressWarnings("FutureReturnValueIgnored") // Each outcome ends up in the connection's state.
final class PollingPush extends PushConnection {
    /** The address of the next request, from the tracking id and the last {@code syncId} seen. */
    private final BiFunction<String, Integer, URI> address;

    private final HttpClient client;
    private final AtomicInteger lastSeen = new AtomicInteger(-1);
    private volatile Map<String, String> headers = Map.of();
    private volatile Future<?> pending = CompletableFuture.completedFuture(null);

    PollingPush(String trackingId, Runnable wake, HttpClient client, BiFunction<String, Integer, URI> address) {
        super(trackingId, wake);
        this.client = client;
        this.address = address;
    }

    /** Cookies change with replies, and the server repeats a message until it hears that it was seen. */
    void update(Map<String, String> currentHeaders, int syncId) {
        headers = currentHeaders;
        lastSeen.accumulateAndGet(syncId, Math::max);
    }

    synchronized void poll() {
        if (ending() == null) {
            HttpRequest.Builder request = HttpRequest.newBuilder(address.apply(trackingId(), lastSeen.get()));
            JdkClient.addHeaders(headers, request::header);
            CompletableFuture<HttpResponse<byte[]>> reply =
                    client.sendAsync(request.build(), head -> new BoundedBody());
            pending = reply;
            connected();
            reply.whenCompleteAsync(this::answered, client.executor().orElseThrow());
        }
    }

    @Override
    void arrived(byte[] message) {
        // Past a gap nothing counts as seen, or the server would drop the missing message instead of repeating it.
        lastSeen.accumulateAndGet(
                Replies.message(message).path("syncId").asInt(-1), (seen, next) -> next == seen + 1 ? next : seen);
    }

    @Override
    synchronized void hangUp() {
        pending.cancel(true);
    }

    private void answered(@Nullable HttpResponse<byte[]> reply, @Nullable Throwable failure) {
        if (reply == null) {
            end(JdkClient.explain(Objects.requireNonNull(failure)));
            return;
        }
        String text = new String(reply.body(), StandardCharsets.UTF_8);
        if (reply.statusCode() != 200 || text.isBlank()) {
            end(new IOException("a long poll was answered with HTTP " + reply.statusCode() + " and "
                    + Replies.describe(reply.body())));
        } else {
            read(text);
            poll();
        }
    }
}
