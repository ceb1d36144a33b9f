package dev.proofload.stores.read;

import dev.proofload.net.ClientSettings;
import dev.proofload.net.Headers;
import dev.proofload.net.Origin;
import dev.proofload.net.Proxies;
import dev.proofload.net.RequestBody;
import dev.proofload.net.Urls;
import dev.proofload.net.WebRequest;
import dev.proofload.net.client.Connector;
import dev.proofload.net.client.ServerAccess;
import dev.proofload.net.client.WebClient;
import dev.proofload.net.client.WebReply;
import dev.proofload.net.tls.TlsSettings;
import dev.proofload.settings.HttpText;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** Reads over HTTP. It follows no redirect, and a listing's pages only on the same server, as the headers may be secret. */
final class HttpReader implements Reader {
    private static final int MOST_PAGES = 100_000;
    private static final int ERROR_BYTES = 8192;
    private static final Pattern NEXT_LINK = Pattern.compile("(?i)<([^>]*)>[^,<]*;\\s*rel=\"?next\\b");

    /** No cache on the way may answer for the participant. */
    private static final Headers USUAL =
            Headers.of("Accept", "application/json, */*;q=0.8", "Cache-Control", "no-cache", "Pragma", "no-cache");

    private final ReplyEntries replies;
    private final Headers headers;
    private final Duration timeout;
    private final WebClient client;
    private final ServerAccess access;

    HttpReader(DeclaredParticipant declared, List<Query> queries, ServerAccess access) {
        this.access = access;
        replies = new ReplyEntries(declared, queries);
        headers = USUAL.with(Headers.of(declared.get(ParticipantFields.HEADERS)));
        timeout = declared.get(ParticipantFields.TIMEOUT);
        List<Origin> servers = queries.stream()
                .map(query -> Origin.of(
                        URI.create(HttpText.url(query.url().fill(name -> "0")).toString())))
                .toList();
        ClientSettings settings =
                access.settingsFor(servers.get(0)).orElse(ClientSettings.DEFAULT.withProxies(Proxies.JAVA));
        TlsSettings own = servers.stream().anyMatch(Origin::secure) ? declared.tls() : TlsSettings.DEFAULT;
        client = new Connector(own.equals(TlsSettings.DEFAULT) ? settings : settings.withTls(own)).newClient();
    }

    @Override
    public void fetch(Query query, List<? extends Subject> subjects, Entries into) throws IOException {
        WebRequest page = request(HttpText.url(query.filledUrl(subjects)).toString(), query.filledJson(subjects));
        Set<URI> visited = new HashSet<>();
        while (visited.add(page.url()) && visited.size() <= MOST_PAGES) {
            Optional<String> next = fetch(page, query, subjects, into);
            if (next.isEmpty()) {
                return;
            }
            into.announceMore(true);
            URI url = Urls.resolve(page.url(), next.get());
            if (!Urls.sameOrigin(url, page.url())) {
                return;
            }
            page = page.to(page.method(), url);
        }
    }

    @Override
    public void close() {
        client.close();
    }

    private WebRequest request(String url, String json) {
        WebRequest request = WebRequest.of(json.isEmpty() ? "GET" : "POST", URI.create(url));
        return json.isEmpty()
                ? request.withHeaders(headers)
                : request.withHeaders(
                                Headers.of("Content-Type", "application/json").with(headers))
                        .withBody(RequestBody.of(json));
    }

    private Optional<String> fetch(WebRequest page, Query query, List<? extends Subject> subjects, Entries into)
            throws IOException {
        try (WebReply reply = access.open(client, page, timeout)) {
            int status = reply.status();
            if (status / 100 != 2) {
                String body = new String(reply.readAtMost(ERROR_BYTES).body(), StandardCharsets.UTF_8);
                if ((status == 404 || status == 410) && query.mode() == Query.Mode.LOOK_UP) {
                    return Optional.empty();
                }
                throw new IOException("status " + status + " " + StringUtils.normalizeSpace(body));
            }
            into.announceMore(false);
            Optional<String> next = replies.read(whileItFlows(reply), query, subjects, into);
            into.announceSize(NumberUtils.toLong(reply.headers().first("X-Total-Count")));
            Matcher link = NEXT_LINK.matcher(String.join(",", reply.headers().all("Link")));
            return query.mode() != Query.Mode.LOOK_UP && link.find() ? Optional.of(link.group(1)) : next;
        }
    }

    /** A large listing may take longer than the timeout. {@code Source} ends one that only trickles. */
    private InputStream whileItFlows(WebReply reply) {
        return new ProxyInputStream(reply.stream()) {
            @Override
            protected void afterRead(int count) {
                reply.allow(timeout);
            }
        };
    }
}
