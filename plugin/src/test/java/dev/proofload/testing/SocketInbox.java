package dev.proofload.testing;

import dev.proofload.net.NetFailure;
import dev.proofload.net.client.WebSocket;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** What a WebSocket heard, in order: a text, an array of bytes, and at last "closed CODE REASON" or "failed KIND". */
public final class SocketInbox implements WebSocket.Listener {
    private final BlockingQueue<Object> heard = new LinkedBlockingQueue<>();

    public Object next() throws InterruptedException {
        return Objects.requireNonNull(heard.poll(30, TimeUnit.SECONDS), "nothing was heard");
    }

    @Override
    public void onText(String message) {
        heard.add(message);
    }

    @Override
    public void onBinary(byte[] message) {
        heard.add(message);
    }

    @Override
    public void onEnd(int code, String reason, NetFailure failure) {
        heard.add(failure == null ? ("closed " + code + " " + reason).strip() : "failed " + failure.kind());
    }
}
