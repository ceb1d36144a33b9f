package dev.proofload.vaadin.protocol;

import dev.proofload.net.Cookies;
import dev.proofload.net.NetFailure;
import dev.proofload.net.WebRequest;
import dev.proofload.net.client.WebClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.CookieManager;
import java.net.URI;
import java.util.List;
import java.util.Map;

/** One user's requests and push, without JMeter. Whoever made the client closes it. */
public final class PlainTransport implements Transport, Cookies {
    private final CookieManager cookies = new CookieManager();
    private final WebClient client;

    public PlainTransport(WebClient client) {
        this.client = client;
    }

    @Override
    public Response send(Request request) throws NetFailure {
        WebRequest own = request.withoutContent();
        WebRequest whole = own.withHeaders(request.usualHeaders().with(own.headers()))
                .withBody(request.content())
                .withCookies(this);
        return request.read(client.open(whole, request.timeout()));
    }

    @Override
    public void clearCookies() {
        cookies.getCookieStore().removeAll();
    }

    @Override
    public WebClient pushClient() {
        return client;
    }

    @Override
    public WebRequest pushRequest(URI url) {
        return WebRequest.get(url).withHeaders(BROWSER_HEADERS).withCookies(this);
    }

    @Override
    public String headerFor(URI url) {
        try {
            return String.join("; ", cookies.get(url, Map.of()).getOrDefault("Cookie", List.of()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void store(URI url, String setCookie) {
        try {
            cookies.put(url, Map.of("Set-Cookie", List.of(setCookie)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        // Java would send a cookie that has a Max-Age in a form that no server reads any more.
        cookies.getCookieStore().getCookies().forEach(cookie -> cookie.setVersion(0));
    }
}
