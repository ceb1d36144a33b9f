package dev.proofload.system.vaadin;

import dev.proofload.vaadin.protocol.Transport;
import dev.proofload.vaadin.protocol.Transport.Request;
import dev.proofload.vaadin.protocol.Transport.Response;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.CookieManager;
import java.net.SocketTimeoutException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Carries the client's requests without JMeter, and keeps them for a test to look at. */
final class JdkTransport implements Transport {
    final List<Request> sent = new ArrayList<>();

    private final CookieManager cookies = new CookieManager();
    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .cookieHandler(cookies)
            .build();

    @Override
    public Response send(Request request) throws IOException {
        sent.add(request);
        HttpRequest.Builder http =
                HttpRequest.newBuilder(request.url()).timeout(Duration.ofMillis(request.timeoutMillis()));
        request.headers().forEach(http::header);
        if (request.content() != null) {
            http.POST(BodyPublishers.ofByteArray(request.content()));
        }
        try {
            HttpResponse<byte[]> reply = client.send(http.build(), HttpResponse.BodyHandlers.ofByteArray());
            return new Response(
                    reply.statusCode(), reply.headers().firstValue("Location").orElse(null), reply.body());
        } catch (HttpTimeoutException e) {
            throw new SocketTimeoutException(e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    @Override
    public void clearCookies() {
        cookies.getCookieStore().removeAll();
    }
}
