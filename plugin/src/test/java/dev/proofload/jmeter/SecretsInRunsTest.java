package dev.proofload.jmeter;

import static dev.proofload.testing.Plans.bodyContains;
import static dev.proofload.testing.Plans.element;
import static dev.proofload.testing.Plans.get;
import static dev.proofload.testing.Plans.groovy;
import static dev.proofload.testing.Plans.node;
import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.transaction;
import static dev.proofload.testing.Plans.users;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.load.jmeter.HttpRequestSampler;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Engine.Outcome;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.jmeter.assertions.ResponseAssertion;
import org.apache.jmeter.config.CSVDataSet;
import org.apache.jmeter.extractor.RegexExtractor;
import org.apache.jmeter.protocol.http.control.CookieManager;
import org.apache.jmeter.protocol.http.control.Header;
import org.apache.jmeter.protocol.http.control.HeaderManager;
import org.apache.jmeter.protocol.http.gui.CookiePanel;
import org.apache.jmeter.protocol.http.gui.HeaderPanel;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.testelement.TestPlan;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every secret in these runs has "hush" in it, and nothing else has. */
class SecretsInRunsTest {
    private final WebServer server = new WebServer();
    private final AtomicInteger issued = new AtomicInteger();
    private final String login = server.page("/login", 200, exchange -> {
        exchange.getResponseHeaders().add("Set-Cookie", "visit=hush-cookie-" + issued.incrementAndGet() + "; Path=/");
        return "<hush-" + issued.incrementAndGet() + "-" + "x".repeat(400) + "hush>";
    });

    @TempDir
    Path folder;

    SecretsInRunsTest() throws IOException {}

    @AfterEach
    void stop() {
        server.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aServerThatEchoesABareTokenAndACookieGetsThemIntoNoFile(boolean ours) throws Exception {
        String echo = server.page(
                "/echo",
                200,
                exchange -> "no such session "
                        + exchange.getRequestHeaders().getFirst("Cookie").substring("visit=".length()) + " or bearer "
                        + exchange.getRequestHeaders().getFirst("Authorization").substring("Bearer ".length()));
        HeaderManager headers =
                element(new HeaderManager(), "Headers", TestElement.GUI_CLASS + "=" + HeaderPanel.class.getName());
        headers.add(new Header("Authorization", "Bearer ${t}"));
        ResponseAssertion equals = bodyContains("welcome");
        equals.setToEqualsType();
        Object request = ours
                ? node(element(new HttpRequestSampler(), "Echo", "url=" + echo, "expect=welcome"), headers)
                : node(get("Echo", echo), headers, equals);

        Outcome run = Engine.run(
                plan(users(
                        element(
                                new CookieManager(),
                                "Cookies",
                                TestElement.GUI_CLASS + "=" + CookiePanel.class.getName()),
                        node(get("Log in", login), extract("t")),
                        request)),
                "threadCount=3",
                "loops=3");

        assertThat(run.label("Echo").path("errors").asInt()).isEqualTo(9);
        assertThat(everything(run))
                .contains("no such session **** or bearer ****")
                .doesNotContain("hush");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFilesPasswordAndAnExtractedTokenReachNoUrlLabelOrMessage(boolean parent) throws Exception {
        Outcome run = Engine.run(
                plan(users(
                        csv("username,password,DB_PASS\nada,hush one,hush/db1\nbob,hush&two,hush/db2\n"),
                        node(get("Log in", login + "/${__urlencode(${password})}"), extract("token")),
                        transaction(
                                "Renew",
                                parent,
                                node(get("Renew ${token}", login + "/${token}"), extract("token")),
                                node(
                                        get("Use", login + "/${token}"),
                                        extract("token"),
                                        bodyContains("${username} ${password} ${DB_PASS}"))))),
                "threadCount=2",
                "loops=2");

        assertThat(run.label("Renew ****").path("count").asInt()).isEqualTo(4);
        assertThat(everything(run)).contains("/ada **** ****/", "/login/****").doesNotContain("hush");
    }

    @Test
    void aParameterWithAnOrdinaryNameIsMaskedOnceItIsSentAsAToken() throws Exception {
        HeaderManager headers =
                element(new HeaderManager(), "Headers", TestElement.GUI_CLASS + "=" + HeaderPanel.class.getName());
        headers.add(new Header("X-Api-Key", "${k}"));
        var plan = plan(users(node(get("Home", login), headers)));
        ((TestPlan) plan.getArray()[0]).addParameter("k", "hush-key");

        Outcome run = Engine.run(plan, "threadCount=1");

        assertThat(run.summary().at("/run/parameters/k").asText()).isEqualTo("****");
        assertThat(everything(run)).doesNotContain("hush");
    }

    @Test
    void aPasswordWrittenInAnElementIsKnownFromTheStart() throws Exception {
        TestElement sampler =
                groovy("Query", "SampleResult.successful = false; SampleResult.responseMessage = 'not hush-db'");
        sampler.setProperty("Database.password", "hush-db");

        Outcome run = Engine.run(plan(users(sampler)), "threadCount=1");

        assertThat(everything(run)).contains("not ****").doesNotContain("hush");
    }

    @Test
    void weakPasswordsLeaveLabelsLimitsAndFiguresAlone() throws Exception {
        Outcome run = Engine.run(
                plan(users(csv("password\n1\nadmin\ntrue\n"), get("admin page 1", login + "?page=1"))),
                "threadCount=1",
                "loops=3",
                "limits=admin page 1: count == 3");

        assertThat(run.verdict()).isEqualTo("pass");
        assertThat(everything(run)).contains("admin page 1,200,OK").doesNotContain("****");
    }

    @Test
    void aUsersTokenOutlivesThousandsOfOthers() throws Exception {
        String script = """
                def secrets = dev.proofload.jmeter.RunBinding.current().secrets()
                2000.times { secrets.add(UUID.randomUUID().toString() * 30) }
                SampleResult.responseMessage = 'sent ' + vars.get('token')""";

        Outcome run = Engine.run(
                plan(users(node(get("Log in", login), extract("token")), groovy("Others", script))), "threadCount=1");

        assertThat(everything(run)).contains("sent ****").doesNotContain("hush");
    }

    @Test
    void controlCharactersReachNoFile() throws Exception {
        String controls = "\u001b[31m\u0000\u0007\u007f\u009b\u202e";
        String page = server.page("/odd", 500, exchange -> "red" + controls);
        var plan = plan(users(element(new HttpRequestSampler(), "Odd" + controls + "!", "url=" + page)));
        ((TestPlan) plan.getArray()[0]).addParameter("note", "a" + controls + "b");

        Outcome run = Engine.run(plan, "threadCount=1", "limits=Odd" + controls + "!: count == 1");

        assertThat(run.summary().at("/limits/0/verdict").asText()).isEqualTo("pass");
        assertThat(everything(run)).contains("red\uFFFD[31m").doesNotContainPattern("[\\p{Cc}\u202e&&[^\\n\\t]]");
        assertThat(run.folder().summary()).content(StandardCharsets.UTF_8).doesNotContain("\\u00");
    }

    private static RegexExtractor extract(String variable) {
        RegexExtractor extractor = element(new RegexExtractor(), "Extract");
        extractor.setRefName(variable);
        extractor.setRegex("<(.*)>");
        extractor.setTemplate("$1$");
        extractor.setMatchNumber(1);
        return extractor;
    }

    private CSVDataSet csv(String text) throws IOException {
        Path file = Files.writeString(folder.resolve("users.csv"), text);
        return element(new CSVDataSet(), "Accounts", "filename=" + file, "delimiter=,", "shareMode=shareMode.all");
    }

    private static String everything(Outcome run) throws IOException {
        StringBuilder all = new StringBuilder(run.console());
        try (Stream<Path> files = Files.list(run.folder().path())) {
            for (Path file : files.toList()) {
                try (InputStream raw = Files.newInputStream(file);
                        InputStream in = file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
                    all.append(new String(in.readAllBytes(), StandardCharsets.UTF_8));
                }
            }
        }
        return all.toString();
    }
}
