package dev.proofload.vaadin.protocol;

import dev.proofload.vaadin.protocol.Transport.Request;
import dev.proofload.vaadin.protocol.Transport.Response;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.net.CookieManager;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** One user's requests and push, without JMeter. Users can share the client, which its maker closes. */
public final class JdkTransport implements Transport {
    private final CookieManager cookies = new CookieManager();
    private final JdkClient client;

    public JdkTransport(JdkClient client) {
        this.client = client;
    }

    @Override
    public Response send(Request request) throws IOException {
        HttpRequest.Builder http = HttpRequest.newBuilder(request.url()).header("Accept", request.accept());
        JdkClient.addHeaders(headersFor(request.url()), http::header);
        JdkClient.addHeaders(request.headers(), http::header);
        byte[] content = request.content();
        if (content != null) {
            http.POST(HttpRequest.BodyPublishers.ofByteArray(content));
        }
        CompletableFuture<HttpResponse<byte[]>> pending =
                client.http().sendAsync(http.build(), head -> new BoundedBody());
        try {
            HttpResponse<byte[]> reply = pending.get(request.timeoutMillis(), TimeUnit.MILLISECONDS);
            cookies.put(request.url(), reply.headers().map());
            // Java would send a cookie that has a Max-Age in a form that no server reads any more.
            cookies.getCookieStore().getCookies().forEach(cookie -> cookie.setVersion(0));
            return new Response(
                    reply.statusCode(), reply.headers().firstValue("Location").orElse(null), reply.body());
        } catch (TimeoutException e) {
            throw new SocketTimeoutException();
        } catch (ExecutionException e) {
            throw JdkClient.explain(Objects.requireNonNullElse(e.getCause(), e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        } finally {
            pending.cancel(true);
        }
    }

    @Override
    public void clearCookies() {
        cookies.getCookieStore().removeAll();
    }

    @Override
    public JdkClient pushClient() {
        return client;
    }

    @Override
    public Map<String, String> headersFor(URI url) {
        Map<String, String> headers = new HashMap<>(BROWSER_HEADERS);
        try {
            List<String> sent = cookies.get(url, Map.of()).getOrDefault("Cookie", List.of());
            if (!sent.isEmpty()) {
                headers.put("Cookie", String.join("; ", sent));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return headers;
    }
}
