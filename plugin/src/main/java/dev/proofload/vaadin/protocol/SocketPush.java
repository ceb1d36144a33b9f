package dev.proofload.vaadin.protocol;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Push over a WebSocket, which can carry the user's requests too. */
@SuppressWarnings("FutureReturnValueIgnored") // Each outcome ends up in the connection's state.
final class SocketPush extends PushConnection implements WebSocket.Listener {
    private final AtomicReference<@Nullable WebSocket> socket = new AtomicReference<>();
    private CompletableFuture<?> sending = CompletableFuture.completedFuture(null);

    SocketPush(String trackingId, Runnable wake) {
        super(trackingId, wake);
    }

    void connect(HttpClient client, URI url, Map<String, String> headers, Duration timeout) {
        WebSocket.Builder builder = client.newWebSocketBuilder().connectTimeout(timeout);
        JdkClient.addHeaders(headers, builder::header);
        builder.header("Origin", url.getScheme() + "://" + url.getRawAuthority());
        endOnFailure(builder.buildAsync(URI.create(url.toString().replaceFirst("^http", "ws")), this));
    }

    /** From the user's thread only. */
    void send(String message) {
        WebSocket open = socket.get();
        if (open != null) {
            for (String piece : PushFrames.cut(message)) {
                sending = sending.thenCompose(sent -> open.sendText(piece, true));
            }
            endOnFailure(sending);
        }
    }

    @Override
    void hangUp() {
        WebSocket open = socket.getAndSet(null);
        if (open != null) {
            open.sendClose(WebSocket.NORMAL_CLOSURE, "")
                    .orTimeout(1, TimeUnit.SECONDS)
                    .whenComplete((sent, failure) -> open.abort());
        }
    }

    @Override
    public void onOpen(WebSocket opened) {
        socket.set(opened);
        if (ending() == null) {
            connected();
            opened.request(Long.MAX_VALUE);
        } else {
            hangUp();
        }
    }

    @Override
    public @Nullable CompletionStage<?> onText(WebSocket from, CharSequence piece, boolean last) {
        read(piece);
        return null;
    }

    @Override
    public @Nullable CompletionStage<?> onClose(WebSocket from, int status, String reason) {
        end(new IOException("the WebSocket was closed with code " + status));
        return null;
    }

    @Override
    public void onError(WebSocket from, Throwable failure) {
        end(JdkClient.explain(failure));
    }

    private void endOnFailure(CompletableFuture<?> work) {
        work.whenComplete((done, failure) -> {
            if (failure != null) {
                end(JdkClient.explain(failure));
            }
        });
    }
}
