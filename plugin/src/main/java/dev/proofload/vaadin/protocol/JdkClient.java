package dev.proofload.vaadin.protocol;

import dev.proofload.run.Daemons;
import dev.proofload.tls.TlsSettings;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.WebSocketHandshakeException;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Java's own HTTP client, which verifies certificates. It carries the push connections of any number of users on a few
 * threads, which start with its first use. Safe for any thread.
 */
public final class JdkClient implements AutoCloseable {
    /** Java sets these itself. Encodings are left out because it would not decode them. */
    private static final Set<String> NOT_OURS_TO_SET =
            Set.of("connection", "content-length", "expect", "host", "upgrade", "accept-encoding");

    private final SSLContext tls;
    private final ExecutorService threads = Executors.newFixedThreadPool(2, Daemons.named("push"));
    private @Nullable HttpClient http;

    /** Throws {@link dev.proofload.settings.BadInputException} for a file that cannot be used. */
    public JdkClient(TlsSettings settings) {
        try {
            tls = SSLContext.getInstance("TLS");
            tls.init(
                    settings.keyManagers()
                            .map(KeyManagerFactory::getKeyManagers)
                            .orElse(null),
                    settings.trustManagers().getTrustManagers(),
                    null);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this Java has no TLS", e);
        }
    }

    synchronized HttpClient http() {
        if (http == null) {
            http = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .sslContext(tls)
                    .executor(threads)
                    .build();
        }
        return http;
    }

    static void addHeaders(Map<String, String> headers, BiConsumer<String, String> request) {
        headers.forEach((name, value) -> {
            if (!NOT_OURS_TO_SET.contains(name.toLowerCase(Locale.ROOT))) {
                request.accept(name, value);
            }
        });
    }

    /** What went wrong, with the way out when it is the server's certificate. */
    static IOException explain(Throwable failure) {
        Throwable cause =
                failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
        if (ExceptionUtils.indexOfType(cause, CertificateException.class) >= 0) {
            return new SSLException(
                    "the server's certificate is not trusted ("
                            + ExceptionUtils.getRootCause(cause).getMessage()
                            + "); give it as trustStore, or set insecure=true",
                    cause);
        }
        if (cause instanceof WebSocketHandshakeException refusal) {
            return new IOException(
                    "the WebSocket was refused with HTTP "
                            + refusal.getResponse().statusCode(),
                    cause);
        }
        return cause instanceof IOException known ? known : new IOException(cause);
    }

    @Override
    public void close() {
        threads.shutdown();
    }
}
