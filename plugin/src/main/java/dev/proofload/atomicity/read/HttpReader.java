package dev.proofload.atomicity.read;

import dev.proofload.atomicity.check.Write;
import dev.proofload.run.ReplyHead;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.HttpText;
import dev.proofload.tls.TlsSettings;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import org.apache.commons.lang3.StringUtils;

/** Reads over HTTP. It follows no redirect, and a listing's pages only on the same server, as the headers may be secret. */
final class HttpReader implements Reader {
    private static final int MOST_PAGES = 100_000;
    private static final Pattern NEXT_LINK = Pattern.compile("(?i)<([^>]*)>[^,<]*;\\s*rel=\"?next\\b");

    private final Replies replies;
    private final List<HttpText.Header> headers;
    private final int timeoutMillis;
    private final boolean insecure;
    private final Optional<SSLSocketFactory> sockets;

    HttpReader(Declared declared, List<Query> queries) {
        replies = new Replies(declared, queries);
        headers = declared.get(ParticipantFields.HEADERS);
        timeoutMillis = (int) declared.get(ParticipantFields.TIMEOUT).toMillis();
        List<String> protocols = queries.stream()
                .map(query -> HttpText.url(query.url().fill(name -> "0")).getProtocol())
                .toList();
        TlsSettings tls = declared.tls();
        insecure = tls.insecure();
        sockets = protocols.contains("https") ? Optional.of(sockets(tls)) : Optional.empty();
    }

    private static SSLSocketFactory sockets(TlsSettings tls) {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(
                    tls.keyManagers().map(KeyManagerFactory::getKeyManagers).orElse(null),
                    tls.trustManagers().getTrustManagers(),
                    null);
            return context.getSocketFactory();
        } catch (GeneralSecurityException e) {
            throw new BadInputException("its certificates cannot be used: " + e.getMessage(), e);
        }
    }

    @Override
    public void fetch(Query query, List<Write> writes, Found into) throws IOException {
        URL first = HttpText.url(query.filledUrl(writes));
        Set<String> visited = new HashSet<>();
        URL page = first;
        while (visited.add(page.toString())
                && visited.size() <= MOST_PAGES
                && !Thread.currentThread().isInterrupted()) {
            Optional<String> next = fetch(page, query, writes, into);
            if (next.isEmpty()) {
                return;
            }
            into.announceMore(true);
            page = new URL(page, next.get().startsWith("?") ? page.getPath() + next.get() : next.get());
            if (!page.getProtocol().equals(first.getProtocol())
                    || !first.getAuthority().equals(page.getAuthority())) {
                return;
            }
        }
    }

    private Optional<String> fetch(URL url, Query query, List<Write> writes, Found into) throws IOException {
        HttpURLConnection connection = open(url, query.filledJson(writes));
        int status = ReplyHead.await(connection);
        if (status / 100 != 2) {
            try (InputStream error = status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
                // Reading the body lets the connection be used again.
                String body = error == null
                        ? ""
                        : new String(new GuardedReply(error, into).readNBytes(8192), StandardCharsets.UTF_8);
                if ((status == 404 || status == 410) && query.mode() == Query.Mode.LOOK_UP) {
                    return Optional.empty();
                }
                throw new IOException("status " + status + " " + StringUtils.normalizeSpace(body));
            }
        }
        try (InputStream body = connection.getInputStream()) {
            into.announceMore(false);
            Optional<String> next = replies.read(body, query, writes, into);
            into.announceSize(connection.getHeaderFieldLong("X-Total-Count", 0));
            Matcher link = NEXT_LINK.matcher(Objects.toString(connection.getHeaderField("Link"), ""));
            return query.mode() != Query.Mode.LOOK_UP && link.find() ? Optional.of(link.group(1)) : next;
        }
    }

    private HttpURLConnection open(URL url, String body) throws IOException {
        HttpURLConnection connection = (HttpURLConnection) url.openConnection();
        if (connection instanceof HttpsURLConnection secure) {
            // JMeter's defaults accept any server. The verifier is only asked once the name has failed to match.
            secure.setSSLSocketFactory(sockets.orElseThrow());
            secure.setHostnameVerifier((host, session) -> insecure);
        }
        connection.setConnectTimeout(timeoutMillis);
        connection.setReadTimeout(timeoutMillis);
        connection.setInstanceFollowRedirects(false);
        // Also tells any cache on the way not to answer for the participant.
        connection.setUseCaches(false);
        connection.setRequestProperty("Accept", "application/json, */*;q=0.8");
        if (!body.isEmpty()) {
            connection.setRequestProperty("Content-Type", "application/json");
        }
        headers.forEach(header -> connection.setRequestProperty(header.name(), header.value()));
        if (!body.isEmpty()) {
            connection.setDoOutput(true);
            try (OutputStream out = connection.getOutputStream()) {
                out.write(body.getBytes(StandardCharsets.UTF_8));
            }
        }
        return connection;
    }
}
