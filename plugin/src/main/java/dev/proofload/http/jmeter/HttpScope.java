package dev.proofload.http.jmeter;

import dev.proofload.http.SharedFields;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.net.ClientFields;
import dev.proofload.net.Cookies;
import dev.proofload.net.ExchangeStats;
import dev.proofload.net.Headers;
import dev.proofload.net.HttpProtocol;
import dev.proofload.net.NetFailure;
import dev.proofload.net.Origin;
import dev.proofload.net.Resolver;
import dev.proofload.net.WebRequest;
import dev.proofload.net.client.Connector;
import dev.proofload.net.client.HttpWarmStart;
import dev.proofload.net.client.WebClient;
import dev.proofload.net.client.WebReply;
import dev.proofload.net.tls.TlsWarmStart;
import dev.proofload.run.Run;
import dev.proofload.run.generator.WarmStart;
import dev.proofload.settings.Field;
import dev.proofload.settings.HttpText;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.config.ConfigTestElement;
import org.apache.jmeter.protocol.http.control.AuthManager;
import org.apache.jmeter.protocol.http.control.CookieManager;
import org.apache.jmeter.protocol.http.control.DNSCacheManager;
import org.apache.jmeter.protocol.http.control.Header;
import org.apache.jmeter.protocol.http.control.HeaderManager;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.threads.JMeterContextService;
import org.jspecify.annotations.Nullable;

/**
 * Sends an element's requests as the plan around it says: by the parameters, Proofload HTTP Defaults, JMeter's managers
 * and its proxy. All of a user's elements share that user's connections. Make it on the user's thread, and call
 * {@link #enter} for each sample. Only {@link #abort} may come from another thread.
 */
public final class HttpScope implements AutoCloseable {
    private static final String COOKIE = "Cookie";
    private static final String HOST = "Host";
    private static final String AUTHORIZATION = "Authorization";

    private final HttpUser user = HttpUser.ofCaller();
    private final TestElement owner;
    private final boolean browser;

    private List<ConfigTestElement> configs = List.of();
    private ConfigsInScope found = ConfigsInScope.of(List.of(), false);
    private @Nullable ConnectorChoice choice;
    private @Nullable ManagedCookies cookies;
    private @Nullable ManagedCookies browserCookies;
    private volatile @Nullable WebClient client;
    private String base = "";
    private Headers shared = Headers.NONE;
    private @Nullable Completed last;
    private @Nullable HttpDefaults withLogin;
    /** The base at the element with the login. A nearer one may name a server that must not get it. */
    private String loginBase = "";

    private @Nullable NetFailure noToken;

    private record Completed(
            WebRequest own,
            Headers usual,
            Headers shared,
            @Nullable String authorization,
            WebRequest request) {}

    private HttpScope(TestElement owner, boolean browser) {
        this.owner = owner;
        this.browser = browser;
    }

    /** The owner's own {@link ClientFields}, if it has any, win over those around it. */
    public static HttpScope of(TestElement owner) {
        return new HttpScope(owner, false);
    }

    /** It always keeps cookies, and leaves out a shared {@code Content-Type}, which would break a login form. */
    public static HttpScope ofBrowser(TestElement owner) {
        return new HttpScope(owner, true);
    }

    /** Refuses, before any load, parameters and files that the owner could not use. */
    public static void check(Run run, TestElement owner) {
        SharedFields.Values unused = Connectors.parameters();
        knownConnector(run, owner);
    }

    /** For the owner's {@code makeClientReady}. The URL is as much of one as is known before the load. */
    public static void warmUp(Run run, TestElement owner, String url) {
        WarmStart warm = WarmStart.of(run);
        Optional<Connector> connector = knownConnector(run, owner);
        warm.add("HTTP", HttpWarmStart::run);
        if (connector
                .filter(known -> known.settings().protocol() != HttpProtocol.HTTP_1_1)
                .isPresent()) {
            warm.add("HTTP/2", HttpWarmStart::http2);
        }
        if (!url.isBlank() && !StringUtils.startsWithAny(url.strip(), "http:", "ws:")) {
            warm.add("TLS", TlsWarmStart::run);
            connector.ifPresent(Connector::loadCertificates);
        }
    }

    private static Optional<Connector> knownConnector(Run run, TestElement owner) {
        return StartValues.areKnown(owner, ClientFields.ALL.toArray(Field<?>[]::new))
                ? Optional.of(new ConnectorChoice(Connectors.of(run), List.of(owner), List.of()).get())
                : Optional.empty();
    }

    /** Evaluates the config elements, nearest first, for the sample that is starting. */
    @SuppressWarnings("ReferenceEquality")
    public void enter(List<ConfigTestElement> inScope) {
        user.followLoop();
        if (choice == null || !ConfigsInScope.areSame(inScope, configs)) {
            choice = sort(inScope);
        }
        client = user.client(choice.get());
        base = user.parameters().base();
        shared = user.parameters().headers();
        boolean keepCookies = user.parameters().keepCookies();
        for (int at = found.headerSources().size() - 1; at >= 0; at--) {
            ConfigTestElement source = found.headerSources().get(at);
            if (source instanceof HttpDefaults defaults) {
                SharedFields.Values values = defaults.values();
                base = values.base().isEmpty() ? base : values.base();
                shared = shared.size() == 0 ? values.headers() : shared.with(values.headers());
                keepCookies = values.keepCookies();
                loginBase = defaults == withLogin ? base : loginBase;
            } else {
                shared = shared.with(headersIn((HeaderManager) source));
            }
        }
        if (browser) {
            shared = shared.without("Content-Type");
            authorization(null); // A page's requests are completed after its step's clock has started.
        }
        if (found.cookies() == null && browser) {
            browserCookies = browserCookies == null ? user.cookiesOfNewBrowser() : browserCookies;
            useCookies(browserCookies);
        } else if (found.cookies() == null) {
            useCookies(keepCookies ? user.ownCookies() : null);
        }
    }

    /** What stands before a URL that is not whole, or empty text. It is the same object while it does not change. */
    public String base() {
        return base;
    }

    /** The user's client, for what {@link #open} cannot do, such as a WebSocket. */
    public WebClient client() {
        return Objects.requireNonNull(client);
    }

    /**
     * The request with the scope's headers, cookies, login and name server. That is cheapest for the very request that
     * was completed last. It may wait for a token, so call it before the clock starts.
     *
     * @param usual headers that it gets unless it or the scope has some of those names
     */
    @SuppressWarnings("ReferenceEquality")
    public WebRequest complete(WebRequest own, Headers usual) {
        Headers wanted = shared.size() == 0 ? shared : sharedFor(own.url());
        noToken = null;
        String authorization = withLogin == null || own.headers().has(AUTHORIZATION) || wanted.has(AUTHORIZATION)
                ? null
                : authorization(own.origin());
        if (last == null
                || !Objects.equals(last.authorization(), authorization)
                || last.own() != own
                || !last.usual().equals(usual)
                || !last.shared().equals(wanted)) {
            Cookies jar = cookies != null && own.headers().has(COOKIE) ? cookies.onlyStoring() : cookies;
            Headers headers = usual.with(wanted).with(own.headers());
            WebRequest request = own.withHeaders(
                            authorization == null ? headers : headers.with(AUTHORIZATION, authorization))
                    .withCookies(jar)
                    .withResolver(resolver());
            last = new Completed(own, usual, wanted, authorization, request);
        }
        AuthManager logins = found.logins();
        return logins == null ? last.request() : ManagedLogins.offer(logins, last.request());
    }

    /**
     * Sends a completed request, and returns once the reply's headers are in. The caller reads its body or closes it.
     * Only a 401 that an Authorization Manager can answer leads to another request, within the same timeout.
     */
    public WebReply open(WebRequest request, Duration timeout) throws NetFailure {
        requireLogin();
        AuthManager logins = found.logins();
        if (logins == null) {
            return exchange(request, timeout);
        }
        long start = System.nanoTime();
        WebReply reply = exchange(request, timeout);
        return reply.status() == 401
                ? ManagedLogins.answer(
                        logins, reply, next -> exchange(next, timeout.minusNanos(System.nanoTime() - start)))
                : reply;
    }

    /** For an exchange that goes past {@link #open}: throws if the request that was completed last lacks its token. */
    public void requireLogin() throws NetFailure {
        if (noToken != null) {
            throw noToken;
        }
    }

    /** Tells the login of the reply to an exchange that went past {@link #open}. */
    public void answered(WebReply reply) {
        if (withLogin != null && reply.status() == 401) {
            withLogin.login().rejected(reply.request().headers().first(AUTHORIZATION));
        }
    }

    /** Counts the connection, if one was made, of an exchange that went past {@link #open}. For any thread. */
    public void recordConnection(ExchangeStats exchange) {
        user.connectors().meters().recordConnection(exchange);
    }

    /** Fails what the user has in flight. Interrupting its thread does that too. */
    public void abort() {
        WebClient current = client;
        if (current != null) {
            current.abort();
        }
    }

    /** Goes back to the cookies that were typed into the Cookie Manager. */
    public void clearCookies() {
        if (cookies != null) {
            cookies.clear();
        }
    }

    /** Whether a Cookie Manager drops the cookies at the start of every loop, even for the same user. */
    public boolean clearsCookiesEachLoop() {
        CookieManager manager = found.cookies();
        return manager != null && manager.getClearEachIteration() && !manager.getControlledByThread();
    }

    /** Closes all the user's connections, so it is for the user's end. */
    @Override
    public void close() {
        user.close();
    }

    private WebReply exchange(WebRequest request, Duration timeout) throws NetFailure {
        try {
            WebReply reply = client().open(request, timeout);
            user.connectors().meters().record(reply.stats());
            answered(reply);
            return reply;
        } catch (NetFailure failure) {
            user.connectors().meters().record(failure.stats());
            throw failure;
        }
    }

    private @Nullable String authorization(@Nullable Origin server) {
        try {
            return withLogin == null ? null : withLogin.login().authorization(loginBase, server, this::askForToken);
        } catch (NetFailure failure) {
            noToken = failure;
            return null;
        }
    }

    /** It goes without the scope's headers and cookies, which are not meant for that server. */
    private WebReply askForToken(WebRequest request, Duration timeout) throws NetFailure {
        WebReply reply = client().open(request.withResolver(resolver()), timeout);
        recordConnection(reply.stats());
        return reply;
    }

    private Resolver resolver() {
        DNSCacheManager dns = found.dns();
        return dns == null ? Resolver.SYSTEM : host -> resolve(dns, host);
    }

    private ConnectorChoice sort(List<ConfigTestElement> inScope) {
        configs = inScope;
        found = ConfigsInScope.of(inScope, browser);
        last = null;
        CookieManager manager = found.cookies();
        if (manager != null) {
            useCookies(new ManagedCookies(manager));
        }
        List<TestElement> withFields = new ArrayList<>(List.of(owner));
        withLogin = null;
        for (ConfigTestElement source : found.headerSources()) {
            if (source instanceof HttpDefaults defaults) {
                withFields.add(defaults);
                withLogin = withLogin == null && defaults.hasLogin() ? defaults : withLogin;
                if (!browser) {
                    defaults.takeAccount();
                }
            }
        }
        return new ConnectorChoice(user.connectors(), List.copyOf(withFields), found.stock());
    }

    private void useCookies(@Nullable ManagedCookies jar) {
        if (!Objects.equals(jar, cookies)) {
            cookies = jar;
            last = null;
        }
    }

    /** As in JMeter's own requests, stored cookies replace a shared Cookie header, and a shared Host gets the URL's port. */
    private Headers sharedFor(URI url) {
        Headers headers = shared;
        if (cookies != null && headers.has(COOKIE) && cookies.headerFor(url) != null) {
            headers = headers.without(COOKIE);
        }
        String host = headers.first(HOST);
        int usualPort = "https".equalsIgnoreCase(url.getScheme()) ? 443 : 80;
        return host == null || url.getPort() < 0 || url.getPort() == usualPort || host.matches(".*:\\d+")
                ? headers
                : headers.with(HOST, host + ":" + url.getPort());
    }

    /** Runs on a thread of the client's while the user waits. The manager's table may name the user's variables. */
    private InetAddress[] resolve(DNSCacheManager dns, String host) throws UnknownHostException {
        JMeterContextService.getContext().setVariables(user.variables());
        try {
            InetAddress[] addresses;
            synchronized (dns) { // A look-up that timed out may still be running.
                addresses = dns.resolve(host);
            }
            if (addresses == null || addresses.length == 0) {
                throw new UnknownHostException(host);
            }
            return addresses;
        } finally {
            JMeterContextService.getContext().setVariables(null);
        }
    }

    private static Headers headersIn(HeaderManager manager) {
        List<HttpText.Header> rows = new ArrayList<>(manager.size());
        for (int at = 0; at < manager.size(); at++) {
            Header row = manager.get(at);
            String name = row.getName().strip();
            if (!name.isEmpty()) {
                rows.add(new HttpText.Header(name, row.getValue()));
            }
        }
        return Headers.of(rows);
    }
}
