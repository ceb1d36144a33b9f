package dev.proofload.http.jmeter;

import static dev.proofload.testing.Plans.element;
import static dev.proofload.testing.Plans.get;
import static dev.proofload.testing.Plans.node;
import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.stockGroup;
import static dev.proofload.testing.Plans.users;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.jmeter.element.ElementTypes;
import dev.proofload.load.jmeter.HttpRequestSampler;
import dev.proofload.testing.Certificates;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Engine.Outcome;
import dev.proofload.testing.RawServer;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.jmeter.config.ConfigTestElement;
import org.apache.jmeter.modifiers.BeanShellPreProcessor;
import org.apache.jmeter.protocol.http.control.CookieManager;
import org.apache.jmeter.protocol.http.control.DNSCacheManager;
import org.apache.jmeter.protocol.http.control.Header;
import org.apache.jmeter.protocol.http.control.HeaderManager;
import org.apache.jmeter.protocol.http.gui.CookiePanel;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.threads.ThreadGroup;
import org.apache.jorphan.collections.HashTree;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the elements and parameters around a request do to it, as the server tells. */
class HttpScopeTest {
    private final List<String> seen = new CopyOnWriteArrayList<>();
    private WebServer server;

    @BeforeEach
    void start() throws IOException {
        server = new WebServer();
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void theNearestHeaderWinsAndABaseKeepsItsPath() throws Exception {
        String api = noting("/api/notes", "A", "B", "C", "D", "Accept-Encoding").replace("/notes", "");

        passes(
                plan(
                        defaults("base", api, "headers", "A: outer\nB: outer\nC: outer", "compression", "gzip,br"),
                        users(
                                headers("B", "manager ${__threadNum}", "C", "manager", " ", "blank row"),
                                request("/notes", "headers=c: own"))),
                "httpHeaders=D: parameter\\nA: parameter");

        assertThat(seen).containsExactly("[outer] [manager 1] [own] [parameter] [gzip, br]");
    }

    @Test
    void aPathWithNoBaseInItsScopeIsRefusedBeforeAnyLoad() throws Exception {
        String url = noting("/");

        Outcome run = run(plan(users(node(request("/a"), defaults("base", url)), request("/b"))));

        assertThat(run.exitStatus()).as(run.console()).isEqualTo(2);
        assertThat(server.requests()).isZero();
    }

    @Test
    void cookiesAreSharedBothWaysWithJMetersOwnRequests() throws Exception {
        String url = settingCookies();

        passes(
                plan(users(
                        element(new CookieManager(), "Jar", TestElement.GUI_CLASS + "=" + CookiePanel.class.getName()),
                        request(url),
                        get("Stock", url),
                        request(url),
                        request(url, "headers=Cookie: own=1"))),
                "loops=2");

        assertThat(seen).containsExactly("null", "n=1", "n=2", "own=1", "n=4", "n=5", "n=6", "own=1");
    }

    @ParameterizedTest
    @CsvSource({"true, null n=1 n=2 n=3, 1", "false, null n=1 null n=3, 2"})
    void aNewUserOnEachLoopHasNewCookiesAndANewConnection(boolean same, String cookies, int connections)
            throws Exception {
        String url = settingCookies();
        ThreadGroup group = new ThreadGroup();
        group.setIsSameUserOnNextIteration(same);

        Outcome run = passes(plan(defaults(), stockGroup(group, 1, 2, request(url), request(url))));

        assertThat(String.join(" ", seen)).isEqualTo(cookies);
        assertThat(server.connections()).isEqualTo(connections);
        assertThat(run.summary().at("/http/connections").asInt()).isEqualTo(connections);
        assertThat(run.summary().at("/http/firstByte/count").asInt()).isEqualTo(4);
        assertThat(run.summary().at("/http/tls").isMissingNode()).isTrue();
    }

    @Test
    void aRequestAloneKeepsNoCookies() throws Exception {
        passes(plan(users(request(settingCookies()))), "loops=2");

        assertThat(seen).containsExactly("null", "null");
    }

    @Test
    void aScriptReachesTheHeaderManagerAsInJMetersOwnRequest() throws Exception {
        String add = "sampler.getHeaderManager().add(new " + Header.class.getName() + "(\"C\", \"script\"))";

        passes(
                plan(
                        headers("A", "outer"),
                        users(
                                headers("B", "inner"),
                                node(
                                        request(noting("/", "A", "B", "C")),
                                        element(new BeanShellPreProcessor(), "Sign", "script=" + add)))),
                "loops=2");

        assertThat(seen).containsExactly("[outer] [inner] [script]", "[outer] [inner] [script]");
    }

    @Test
    void aDnsCacheManagersTableNamesTheServerAndMayUseVariables() throws Exception {
        String url = noting("/", "Host").replace("127.0.0.1", "shop.test");
        DNSCacheManager dns = element(new DNSCacheManager(), "DNS");
        dns.addHost("shop.test", "${address}");
        BeanShellPreProcessor set =
                element(new BeanShellPreProcessor(), "Set", "script=vars.put(\"address\", \"127.0.0.1\")");

        passes(plan(users(dns, set, request(url))));

        assertThat(seen).singleElement().asString().startsWith("[shop.test:");
    }

    @ParameterizedTest
    @ValueSource(strings = {"element", "parameter", "JMeter's property", "JMeter's element"})
    void aProxyGetsTheRequestAndItsLogin(String way) throws Exception {
        String url = noting("/page");
        try (RawServer proxy = RawServer.answering(RawServer.OK)) {
            String port = String.valueOf(proxy.port());
            String[] none = {};
            String[] parameters = switch (way) {
                case "parameter" -> new String[] {"proxyUrl=127.0.0.1:" + port, "proxyUser=u", "proxyPassword=made-up"};
                case "JMeter's property" ->
                    new String[] {
                        "http.proxyHost=127.0.0.1",
                        "http.proxyPort=" + port,
                        "http.proxyUser=u",
                        "http.proxyPass=made-up"
                    };
                default -> none;
            };
            TestElement config = way.equals("element")
                    ? defaults("proxyUrl", "127.0.0.1:" + port, "proxyUser", "u", "proxyPassword", "made-up")
                    : element(
                            new ConfigTestElement(),
                            "Defaults",
                            parameters.length > 0
                                    ? none
                                    : new String[] {
                                        "HTTPSampler.proxyHost=127.0.0.1",
                                        "HTTPSampler.proxyPort=" + port,
                                        "HTTPSampler.proxyUser=u",
                                        "HTTPSampler.proxyPass=made-up"
                                    });

            passes(plan(config, users(request(url))), parameters);

            assertThat(proxy.requests())
                    .singleElement()
                    .asString()
                    .startsWith("GET " + url + " ")
                    .contains("Proxy-Authorization: Basic dTptYWRlLXVw");
            assertThat(server.requests()).isZero();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "stored, '', pass, true",
        "stored, verifyCertificates=true, fail, false",
        "stored, insecure=true, pass, false",
        "stored, trustStore=CA, pass, false",
        "new, '', fail, false",
        "new, trustStore=CA, pass, false",
        "new, verifyCertificates=false, pass, true",
        "stored under defaults, '', fail, false"
    })
    void onlyAStoredRequestGoesOnWithAnUntrustedCertificate(String age, String given, String verdict, boolean noted)
            throws Exception {
        try (WebServer secure = WebServer.secure()) {
            String url = secure.slowPage("/", 0);
            TestElement request = age.equals("new")
                    ? ElementTypes.of(HttpRequestSampler.class).orElseThrow().create("Request", "url", url)
                    : request(url);
            String setting = given.replace("CA", Certificates.file("ca.pem").toString());

            Outcome run = run(
                    plan(age.endsWith("defaults") ? users(defaults(), request) : users(request)),
                    given.isEmpty() ? "seed=1" : setting);

            assertThat(run.verdict()).as(run.console()).isEqualTo(verdict);
            assertThat(secure.requests()).isEqualTo(verdict.equals("pass") ? 1 : 0);
            assertThat(run.summary().path("findings").toString().contains("certificate-not-verified"))
                    .isEqualTo(noted);
        }
    }

    @Test
    void aPropertyThatOnlyJMetersClientReadsIsNamed() throws Exception {
        Outcome run = passes(plan(users(request(noting("/")))), "httpclient.socket.http.cps=100");

        assertThat(run.console()).contains("httpclient.socket.http.cps acts only on");
    }

    /** A page that notes these headers of each request. */
    private String noting(String path, String... names) {
        return server.page(path, 200, exchange -> {
            seen.add(String.join(
                    " ",
                    List.of(names).stream()
                            .map(name ->
                                    String.valueOf(exchange.getRequestHeaders().get(name)))
                            .toList()));
            return "ok";
        });
    }

    private String settingCookies() {
        AtomicInteger number = new AtomicInteger();
        return server.page("/", 200, exchange -> {
            seen.add(String.valueOf(exchange.getRequestHeaders().getFirst("Cookie")));
            exchange.getResponseHeaders().set("Set-Cookie", "n=" + number.incrementAndGet());
            return "ok";
        });
    }

    private static TestElement defaults(String... keysAndTexts) {
        return ElementTypes.of(HttpDefaults.class).orElseThrow().create("HTTP", keysAndTexts);
    }

    private static HeaderManager headers(String... namesAndValues) {
        HeaderManager manager = element(new HeaderManager(), "Headers");
        for (int at = 0; at < namesAndValues.length; at += 2) {
            manager.add(new Header(namesAndValues[at], namesAndValues[at + 1]));
        }
        return manager;
    }

    static TestElement request(String url, String... settings) {
        return element(new HttpRequestSampler(), "Request", ArrayUtils.add(settings, "url=" + url));
    }

    static Outcome run(HashTree plan, String... parameters) throws Exception {
        return Engine.run(
                plan, ArrayUtils.addAll(new String[] {"threadCount=1", "loops=1", "proofload.smoke=true"}, parameters));
    }

    static Outcome passes(HashTree plan, String... parameters) throws Exception {
        Outcome run = run(plan, parameters);
        assertThat(run.verdict()).as(run.console()).isEqualTo("pass");
        return run;
    }
}
