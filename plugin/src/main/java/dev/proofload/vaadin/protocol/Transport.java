package dev.proofload.vaadin.protocol;

import java.io.IOException;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** One user's HTTP connection. It keeps cookies, never follows redirects, and is called from the user's thread only. */
public interface Transport {
    /** Sends one request. A timeout is a {@link java.net.SocketTimeoutException}; any status is a normal return. */
    Response send(Request request) throws IOException;

    void clearCookies();

    /** Why a request is sent. */
    enum Purpose {
        PAGE,
        INIT,
        UIDL,
        LOGIN,
        HEARTBEAT,
        IMAGE,
        UNLOAD
    }

    /** The body goes out in UTF-8. Only {@code shownBody}, which has passwords masked, may reach results and logs. */
    record Request(
            Purpose purpose,
            String method,
            URI url,
            @Nullable String contentType,
            @Nullable String body,
            @Nullable String shownBody,
            int timeoutMillis) {
        @Override
        public String toString() {
            return method + " " + url;
        }
    }

    /** The body is already decompressed. */
    @SuppressWarnings("ArrayRecordComponent") // Replies are large, and are never compared or kept.
    record Response(int status, @Nullable String location, byte[] body) {
        boolean isRedirect() {
            return status / 100 == 3 && location != null;
        }
    }
}
