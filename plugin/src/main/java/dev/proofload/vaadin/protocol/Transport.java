package dev.proofload.vaadin.protocol;

import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One user's HTTP connection. It keeps cookies, never follows redirects, and is called from the user's thread only. */
public interface Transport {
    /** What a request says about its browser, unless the plan says otherwise. */
    Map<String, String> BROWSER_HEADERS = Map.of(
            "User-Agent",
            "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36 Proofload",
            "Accept-Encoding",
            "gzip, deflate",
            "Accept-Language",
            "en-US,en;q=0.9");

    /** Sends one request. A timeout is a {@link java.net.SocketTimeoutException}; any status is a normal return. */
    Response send(Request request) throws IOException;

    void clearCookies();

    /** What makes the push connections. Without it the user stays off push, and sees such changes with its next reply. */
    default @Nullable JdkClient pushClient() {
        return null;
    }

    /** The headers, cookies included, with which a push connection to this address belongs to the user. */
    default Map<String, String> headersFor(URI url) {
        return Map.of();
    }

    /** Hears of a message that went or came by push, for the record. Passwords in it are masked. */
    default void notePush(URI url, String sent, byte[] received) {}

    /** Why a request is sent. */
    enum Purpose {
        PAGE,
        INIT,
        UIDL,
        LOGIN,
        HEARTBEAT,
        IMAGE,
        UPLOAD,
        DOWNLOAD,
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
            @Nullable Attachment file,
            int timeoutMillis) {
        /** The bytes of the body or the file, if there is either. */
        public byte @Nullable [] content() {
            if (file != null) {
                return file.content();
            }
            return body == null ? null : body.getBytes(StandardCharsets.UTF_8);
        }

        /** Those that this request needs beside the browser's usual ones. */
        public Map<String, String> headers() {
            Map<String, String> type = contentType == null ? Map.of() : Map.of("Content-Type", contentType);
            if (file == null) {
                return type;
            }
            Map<String, String> headers = new HashMap<>(file.headers());
            headers.putAll(type);
            return headers;
        }

        public String accept() {
            return purpose == Purpose.PAGE || purpose == Purpose.LOGIN ? "text/html,*/*;q=0.8" : "*/*";
        }

        @Override
        public String toString() {
            return method + " " + url;
        }
    }

    /** What an upload sends in place of a body. */
    @SuppressWarnings("ArrayRecordComponent")
    record Attachment(byte[] content, Map<String, String> headers) {}

    /** The body is already decompressed. It is cut off one byte past {@link Replies#MAX_BYTES}. */
    @SuppressWarnings("ArrayRecordComponent") // Replies are large, and are never compared or kept.
    record Response(int status, @Nullable String location, byte[] body) {
        boolean isRedirect() {
            return status / 100 == 3 && location != null;
        }
    }
}
