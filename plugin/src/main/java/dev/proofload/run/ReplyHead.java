package dev.proofload.run;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The JDK's read timeout starts again with every byte, so alone it would wait for ever on headers that trickle. */
public final class ReplyHead {
    private ReplyHead() {}

    /** The status, once all headers are in. That may take as long as the connection's two timeouts together. */
    public static int await(HttpURLConnection connection) throws IOException {
        long millis = (long) connection.getConnectTimeout() + connection.getReadTimeout();
        CompletableFuture<Boolean> inTime = new CompletableFuture<>();
        var unused = inTime.completeOnTimeout(false, millis, TimeUnit.MILLISECONDS)
                .thenAccept(arrived -> {
                    if (!arrived) {
                        connection.disconnect();
                    }
                });
        try {
            int status = connection.getResponseCode();
            if (inTime.complete(true)) {
                return status;
            }
        } catch (IOException | RuntimeException e) {
            // Hanging up from another thread makes the connection throw either.
            if (inTime.complete(true)) {
                throw e;
            }
        }
        throw new SocketTimeoutException("no complete headers within " + millis + " ms");
    }
}
