package dev.proofload.har;

import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One recorded request with its reply. Times are milliseconds since the epoch, and a body that the recording lacks is null.
 *
 * @param number its place in the recording, from 1
 * @param headers the request's, by lower-case name
 */
public record RecordedRequest(
        int number,
        long start,
        long end,
        String method,
        URI url,
        Map<String, String> headers,
        @Nullable Supplier<String> sent,
        int status,
        String type,
        @Nullable Supplier<String> received,
        List<Frame> frames) {

    private static final Pattern STATIC_PATH = Pattern.compile(
            "(?i)(?!.*/VAADIN/(dynamic|push)).*(/VAADIN/.*|/offline(-stub)?\\.html|/\\.well-known/appspecific/.*"
                    + "|\\.(m?js|css|map|ico|png|jpe?g|gif|svg|webp|avif|woff2?|[ot]tf|eot|webmanifest))");
    private static final Pattern STATIC_TYPE =
            Pattern.compile("(?i)image/|font/|text/css|(text|application)/javascript");

    /** A WebSocket message. */
    public record Frame(boolean outgoing, long time, Supplier<String> data) {}

    /** Whether it is a part of a page, which a browser fetches and caches by itself. */
    public static boolean isStatic(URI url, String type) {
        String path = Objects.toString(url.getPath(), "");
        return STATIC_PATH.matcher(path).matches()
                || (STATIC_TYPE.matcher(type).lookingAt() && !path.contains("/VAADIN/"));
    }

    /** Whether the converter reads the reply: Vaadin's messages, and pages, which may hold a login form. */
    public static boolean isReplyRead(String url, String type) {
        return url.contains("v-r=") || type.startsWith("text/html");
    }

    public String header(String name) {
        return headers.getOrDefault(name, "");
    }

    public String sentText() {
        return sent == null ? "" : sent.get();
    }

    public String receivedText() {
        return received == null ? "" : received.get();
    }

    /** A decoded parameter of the query; empty when absent. */
    public String parameter(String name) {
        return Encoded.fields(Objects.toString(url.getRawQuery(), "")).getOrDefault(name, "");
    }

    /** Whether the browser asked for it as a page. One that goes to a service worker has no Accept header yet. */
    public boolean isNavigation() {
        return (header("accept").startsWith("text/html") || headers.containsKey("upgrade-insecure-requests"))
                && !header("sec-fetch-dest").matches("iframe|frame|embed|object");
    }

    /** Whether it is that request again, as a service worker passes it on. */
    public boolean forwards(RecordedRequest earlier) {
        return method.equals(earlier.method) && url.equals(earlier.url) && start <= earlier.end;
    }

    public boolean isRedirect() {
        return status / 100 == 3 && status != 304;
    }

    public boolean isDynamicResource() {
        return url.getPath().contains("/VAADIN/dynamic/");
    }

    /** As sent, without what follows a semicolon, where a session's id may be. */
    public String path() {
        return StringUtils.substringBefore(url.getRawPath(), ";");
    }

    public String origin() {
        return url.getScheme() + "://" + url.getRawAuthority().replaceFirst(".*@", "");
    }

    /** Without the query, which may hold tokens. */
    @Override
    public String toString() {
        return method + " " + origin() + path();
    }
}
