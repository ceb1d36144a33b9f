package dev.proofload.monitor.fetch;

import dev.proofload.net.ClientSettings;
import dev.proofload.net.Headers;
import dev.proofload.net.NetFailure;
import dev.proofload.net.Origin;
import dev.proofload.net.Proxies;
import dev.proofload.net.WebRequest;
import dev.proofload.net.client.Connector;
import dev.proofload.net.client.WebClient;
import dev.proofload.net.client.WebReply;
import dev.proofload.net.tls.TlsSettings;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Parsers;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.StringUtils;

/** Reads a target's monitoring URLs, within a time and a size. Safe for any thread. */
public final class Fetcher implements AutoCloseable {
    private static final int MOST_MEGABYTES = 32;
    private static final ClientSettings USUAL = ClientSettings.DEFAULT.withProxies(Proxies.JAVA);

    private final Headers headers;
    private final WebClient client;

    /** The run's trust store may be meant for its target alone, beside an endpoint with a public certificate. */
    private final Optional<WebClient> withJavasAuthorities;

    private final Set<Origin> vouchedForByJava = ConcurrentHashMap.newKeySet();

    /**
     * With a header to send, servers are verified even if the settings are insecure.
     *
     * @param authorization the header's value, or empty
     */
    public Fetcher(String authorization, TlsSettings tls) {
        Headers accept = Headers.of("Accept", "text/plain;version=0.0.4,*/*;q=0.1");
        headers = authorization.isEmpty() ? accept : accept.plus("Authorization", authorization);
        boolean insecure = tls.insecure() && authorization.isEmpty();
        client = new Connector(USUAL.withTls(tls.withInsecure(insecure))).newClient();
        withJavasAuthorities =
                tls.trustStore().map(own -> new Connector(USUAL.withTls(tls.trustingJavasAuthorities())).newClient());
    }

    public static URI url(String text) {
        if (text.matches("(?s)[^/]*//[^/]*@.*")) {
            throw new BadInputException(
                    "found a URL with a user's name in it. Give the header as monitorAuthorization, which is masked.");
        }
        String expected = "a URL such as http://shop:8080/metrics";
        try {
            URI url = new URI(text);
            boolean web = StringUtils.equalsAnyIgnoreCase(url.getScheme(), "http", "https");
            if (!web || url.getAuthority() == null || url.getPort() > 65_535) {
                throw Parsers.unexpected(text, expected);
            }
            return url;
        } catch (URISyntaxException e) {
            throw Parsers.unexpected(text, expected);
        }
    }

    public static String header(String text) {
        if (!StringUtils.isAsciiPrintable(text.strip())) {
            throw new BadInputException("expected one line of ASCII, such as Bearer TOKEN.");
        }
        return text.strip();
    }

    /** A redirect is a failure: it usually leads to a login page, and must not take the header elsewhere. */
    public byte[] get(URI url, Duration timeout) throws IOException {
        try (WebReply reply = open(WebRequest.get(url).withHeaders(headers), timeout)) {
            if (reply.status() != 200) {
                throw new IOException("status " + reply.status());
            }
            if (reply.readAtMost(MOST_MEGABYTES << 20).isCut()) {
                throw new IOException("an answer of more than " + MOST_MEGABYTES + " MB");
            }
            return reply.body();
        } catch (NetFailure e) {
            throw new IOException(
                    headers.has("Authorization")
                            ? e.getMessage()
                                    .replace(
                                            ", or set insecure=true",
                                            ", since monitorAuthorization goes only to a verified server")
                            : e.getMessage(),
                    e);
        }
    }

    @Override
    public void close() {
        client.close();
        withJavasAuthorities.ifPresent(WebClient::close);
    }

    public static String why(Exception failure) {
        return failure.getClass() == IOException.class ? String.valueOf(failure.getMessage()) : failure.toString();
    }

    private WebReply open(WebRequest request, Duration timeout) throws NetFailure {
        if (vouchedForByJava.contains(request.origin())) {
            return withJavasAuthorities.orElseThrow().open(request, timeout);
        }
        long start = System.nanoTime();
        try {
            return client.open(request, timeout);
        } catch (NetFailure e) {
            if (e.kind() != NetFailure.Kind.TLS || !e.neverSent() || withJavasAuthorities.isEmpty()) {
                throw e;
            }
            try {
                WebReply reply =
                        withJavasAuthorities.get().open(request, timeout.minusNanos(System.nanoTime() - start));
                vouchedForByJava.add(request.origin());
                return reply;
            } catch (NetFailure again) {
                throw again.kind() == NetFailure.Kind.TLS ? e : again;
            }
        }
    }
}
