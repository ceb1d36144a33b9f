package dev.proofload.vaadin.protocol;

import dev.proofload.net.NetFailure;
import dev.proofload.net.WebRequest;
import dev.proofload.net.client.WebClient;
import dev.proofload.net.client.WebReply;
import dev.proofload.net.client.WebSocket;
import java.io.IOException;
import java.net.SocketException;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Push over a WebSocket, which can carry the user's requests too. A failure shows as the connection's ending. */
final class SocketPush extends PushConnection implements WebSocket.Listener {
    private final AtomicReference<@Nullable WebSocket> socket = new AtomicReference<>();
    private final Transport transport;

    SocketPush(String trackingId, Runnable wake, Transport transport) {
        super(trackingId, wake);
        this.transport = transport;
    }

    void connect(WebClient client, URI url, Duration timeout) {
        WebRequest request = transport.pushRequest(url);
        try {
            socket.set(WebSocket.open(
                    client,
                    request.withHeader("Origin", url.getScheme() + "://" + url.getRawAuthority()),
                    timeout,
                    this));
            if (ending() != null) {
                hangUp(false);
            }
        } catch (IOException e) {
            end(e);
        }
    }

    /** From the user's thread only. */
    void send(String message, Duration timeout) {
        WebSocket open = socket.get();
        try {
            if (open != null) {
                for (String piece : PushFrames.cut(message)) {
                    open.sendText(piece, timeout);
                }
            }
        } catch (NetFailure e) {
            end(e);
        }
    }

    @Override
    void hangUp(boolean inOrder) {
        WebSocket open = socket.getAndSet(null);
        if (open != null && inOrder) {
            open.close();
        } else if (open != null) {
            open.abort();
        }
    }

    @Override
    public void onOpen(WebReply handshake) {
        transport.notePushConnection(handshake.stats());
        connected();
    }

    @Override
    public void onText(String message) {
        read(message);
    }

    @Override
    public void onEnd(int code, String reason, @Nullable NetFailure failure) {
        socket.set(null);
        end(failure == null ? new SocketException("the WebSocket was closed with code " + code) : failure);
    }
}
