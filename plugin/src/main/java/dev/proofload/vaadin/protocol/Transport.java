package dev.proofload.vaadin.protocol;

import dev.proofload.net.ExchangeStats;
import dev.proofload.net.Headers;
import dev.proofload.net.NetFailure;
import dev.proofload.net.RequestBody;
import dev.proofload.net.WebRequest;
import dev.proofload.net.client.WebClient;
import dev.proofload.net.client.WebReply;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One user's HTTP connection. It keeps cookies, never follows redirects, and is called from the user's thread only. */
public interface Transport {
    /** What a request says about its browser, unless the plan says otherwise. */
    Headers BROWSER_HEADERS = Headers.of(
            "User-Agent",
            "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36 Proofload",
            "Accept-Encoding",
            "gzip, deflate",
            "Accept-Language",
            "en-US,en;q=0.9");

    /** Sends one request. Any status is a normal return. */
    Response send(Request request) throws NetFailure;

    void clearCookies();

    /** What makes the push connections. Without it the user stays off push, and sees such changes with its next reply. */
    default @Nullable WebClient pushClient() {
        return null;
    }

    /** A GET with the headers and cookies by which a push connection belongs to the user. */
    default WebRequest pushRequest(URI url) {
        return WebRequest.get(url);
    }

    /** Hears, on any thread, of each exchange that push makes, for the count of connections. */
    default void notePushConnection(ExchangeStats stats) {}

    /** Hears of a message that went or came by push, for the record. Passwords in it are masked. */
    default void notePush(URI url, String sent, byte[] received) {}

    /** Why a request is sent. Vaadin answers a missing file with the app's page unless the headers say that none is wanted. */
    enum Purpose {
        PAGE("document", "navigate", "none"),
        INIT("empty", "cors", "same-origin"),
        UIDL("empty", "cors", "same-origin"),
        LOGIN("document", "navigate", "same-origin"),
        HEARTBEAT("empty", "cors", "same-origin"),
        IMAGE("image", "no-cors", "same-origin"),
        SCRIPT("script", "cors", "same-origin"),
        STYLE("style", "no-cors", "same-origin"),
        UPLOAD("empty", "cors", "same-origin"),
        DOWNLOAD("empty", "navigate", "same-origin"),
        UNLOAD("empty", "no-cors", "same-origin");

        @SuppressWarnings("ImmutableEnumChecker") // Map.of cannot be changed.
        private final Map<String, String> headers;

        Purpose(String destination, String mode, String site) {
            headers = Map.of("Sec-Fetch-Dest", destination, "Sec-Fetch-Mode", mode, "Sec-Fetch-Site", site);
        }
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
            Duration timeout) {
        private static final Memo<Headers> USUAL = new Memo<>(accept -> BROWSER_HEADERS.plus("Accept", accept));

        public WebRequest withoutContent() {
            Headers own = Headers.NONE;
            for (Map.Entry<String, String> header : headers().entrySet()) {
                own = own.plus(header.getKey(), header.getValue());
            }
            return WebRequest.of(method, url).withHeaders(own);
        }

        public RequestBody content() {
            if (file != null) {
                return file.content();
            }
            return body == null ? RequestBody.NONE : RequestBody.of(body);
        }

        /** Those that a plan's own headers replace. */
        public Headers usualHeaders() {
            return USUAL.of(accept());
        }

        /** Keeps a byte more than a reply may have. The rest of a download is read and dropped, and any other not read. */
        public Response read(WebReply reply) throws NetFailure {
            int keep = Replies.MAX_BYTES + 1;
            byte[] kept = (purpose == Purpose.DOWNLOAD ? reply.read(keep) : reply.readAtMost(keep)).body();
            return new Response(
                    reply.status(), reply.status() / 100 == 3 ? reply.headers().first("Location") : null, kept);
        }

        /** Those that this request needs beside the browser's usual ones. */
        public Map<String, String> headers() {
            if (contentType == null) {
                return purpose.headers;
            }
            Map<String, String> headers = new HashMap<>(purpose.headers);
            headers.putAll(file == null ? Map.of() : file.headers());
            headers.put("Content-Type", contentType);
            return headers;
        }

        public String accept() {
            return switch (purpose) {
                case PAGE, LOGIN -> "text/html,*/*;q=0.8";
                case IMAGE -> "image/webp,image/svg+xml,image/*,*/*;q=0.8";
                case STYLE -> "text/css,*/*;q=0.1";
                default -> "*/*";
            };
        }

        @Override
        public String toString() {
            return method + " " + url;
        }
    }

    /** What an upload sends in place of a body. */
    record Attachment(RequestBody content, Map<String, String> headers) {}

    /** The body is already decompressed. It is cut off one byte past {@link Replies#MAX_BYTES}. */
    @SuppressWarnings("ArrayRecordComponent") // Replies are large, and are never compared or kept.
    record Response(int status, @Nullable String location, byte[] body) {
        boolean isRedirect() {
            return status / 100 == 3 && location != null;
        }
    }
}
