package dev.proofload.net;

import dev.proofload.settings.Parsers;
import java.net.URI;
import java.util.Objects;
import org.jetbrains.annotations.Nullable;

/** A request. Immutable, and cheapest when it is kept and sent again. What cannot be sent is bad input. */
public final class WebRequest {
    private final String method;
    private final URI url;
    private final Origin origin;
    private final String target;
    private final Headers headers;
    private final RequestBody body;
    private final @Nullable Cookies cookies;
    private final Resolver resolver;

    /** Threads that race here make equal values. */
    private @Nullable Headers completed;

    /** All that does not depend on the body. A copy with another body has them too. */
    private @Nullable Headers general;

    private WebRequest(String method, URI url, Headers headers, RequestBody body, @Nullable Cookies jar, Resolver dns) {
        if (!Headers.isToken(method)) {
            throw Parsers.unexpected(method, "a method such as GET");
        }
        this.method = method;
        this.url = url;
        this.origin = Origin.of(url);
        this.target = target(url);
        this.headers = headers;
        this.body = body;
        this.cookies = jar;
        this.resolver = dns;
    }

    private WebRequest(WebRequest same, Headers headers, RequestBody body, @Nullable Cookies jar, Resolver dns) {
        this.method = same.method;
        this.url = same.url;
        this.origin = same.origin;
        this.target = same.target;
        this.headers = headers;
        this.body = body;
        this.cookies = jar;
        this.resolver = dns;
    }

    public static WebRequest of(String method, URI url) {
        return new WebRequest(method, url, Headers.NONE, RequestBody.NONE, null, Resolver.SYSTEM);
    }

    public static WebRequest get(URI url) {
        return of("GET", url);
    }

    /** The same headers, body, cookies and resolver. */
    public WebRequest to(String otherMethod, URI otherUrl) {
        return new WebRequest(otherMethod, otherUrl, headers, body, cookies, resolver);
    }

    /** In place of all that it had. */
    public WebRequest withHeaders(Headers all) {
        return new WebRequest(this, all, body, cookies, resolver);
    }

    /** In place of any of that name. */
    public WebRequest withHeader(String name, String value) {
        return withHeaders(headers.with(name, value));
    }

    public WebRequest withBody(RequestBody content) {
        WebRequest copy = new WebRequest(this, headers, content, cookies, resolver);
        copy.general = general();
        return copy;
    }

    public WebRequest withCookies(@Nullable Cookies jar) {
        return new WebRequest(this, headers, body, jar, resolver);
    }

    public WebRequest withResolver(Resolver dns) {
        return new WebRequest(this, headers, body, cookies, dns);
    }

    public String method() {
        return method;
    }

    public URI url() {
        return url;
    }

    public Origin origin() {
        return origin;
    }

    /** The path and the query, in ASCII. */
    public String target() {
        return target;
    }

    public Headers headers() {
        return headers;
    }

    public RequestBody body() {
        return body;
    }

    public @Nullable Cookies cookies() {
        return cookies;
    }

    public Resolver resolver() {
        return resolver;
    }

    /**
     * The given headers, with {@code Host} and {@code User-Agent} unless they are among them, the body's true length,
     * and the stored cookies that a given {@code Cookie} header does not name.
     */
    public Headers headersToSend() {
        Headers all = completed;
        if (all == null) {
            all = complete();
            completed = all;
        }
        String stored = cookies == null ? null : cookies.headerFor(url);
        if (stored == null || stored.isEmpty()) {
            return all;
        }
        String given = all.first("Cookie");
        return given == null ? all.plus("Cookie", stored) : all.with("Cookie", merge(given, stored));
    }

    @Override
    public String toString() {
        return method + " " + url;
    }

    private Headers general() {
        Headers all = general;
        if (all == null) {
            all = Headers.of("Host", origin.authority(), "User-Agent", "Proofload")
                    .with(headers)
                    .without("Content-Length")
                    .without("Transfer-Encoding");
            general = all;
        }
        return all;
    }

    private Headers complete() {
        Headers all = general();
        if (body.length() < 0) {
            return all.plus("Transfer-Encoding", "chunked");
        }
        boolean expected = method.equals("POST") || method.equals("PUT") || method.equals("PATCH");
        return expected || body.length() > 0 ? all.plus("Content-Length", Long.toString(body.length())) : all;
    }

    private static String merge(String given, String stored) {
        StringBuilder all = new StringBuilder(given);
        String names = ";" + given.replace(" ", "");
        for (String cookie : stored.split("; *", -1)) {
            if (!names.contains(";" + cookie.substring(0, cookie.indexOf('=') + 1))) {
                all.append("; ").append(cookie);
            }
        }
        return all.toString();
    }

    private static String target(URI url) {
        String path = Objects.toString(url.getRawPath(), "");
        String query = url.getRawQuery();
        String target = (path.isEmpty() ? "/" : path).concat(query == null ? "" : "?".concat(query));
        return Headers.isToken(target)
                ? target
                : URI.create("//h" + target).toASCIIString().substring("//h".length());
    }
}
