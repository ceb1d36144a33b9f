package dev.proofload.vaadin.jmeter;

import static dev.proofload.testing.Plans.bodyContains;
import static dev.proofload.testing.Plans.element;
import static dev.proofload.testing.Plans.node;
import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.stockGroup;
import static dev.proofload.testing.Plans.transaction;
import static dev.proofload.testing.Plans.users;
import static dev.proofload.vaadin.jmeter.TinyApp.open;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.proofload.testing.Engine;
import dev.proofload.testing.Engine.Outcome;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.jmeter.config.ConfigTestElement;
import org.apache.jmeter.protocol.http.control.Cookie;
import org.apache.jmeter.protocol.http.control.CookieManager;
import org.apache.jmeter.protocol.http.control.Header;
import org.apache.jmeter.protocol.http.control.HeaderManager;
import org.apache.jmeter.threads.ThreadGroup;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VaadinElementsTest {
    private TinyApp app;

    @TempDir
    Path folder;

    @BeforeEach
    void start() throws IOException {
        Engine.boot();
        app = new TinyApp();
    }

    @AfterEach
    void stop() {
        app.close();
    }

    @Test
    void userKeepsItsCookiesFromLoopToLoopWithoutACookieManager() throws Exception {
        Outcome run = Engine.run(
                plan(app.session(), users(node(open("a"), bodyContains("Hello")))), "threadCount=1", "loops=2");
        assertThat(run.verdict()).as(run.console()).isEqualTo("pass");
        assertThat(app.header("Cookie")).containsExactly("", "visit=1");
    }

    @Test
    void failedAssertionDropsTheRestOfTheLoopAndTheNextStartsWithOnlyTheTypedCookies() throws Exception {
        CookieManager cookies = element(new CookieManager(), "Cookies");
        cookies.add(new Cookie("consent", "yes", "127.0.0.1", "/", false, 0));
        Outcome run = Engine.run(plan(
                app.session(),
                cookies,
                stockGroup(new ThreadGroup(), 1, 2, node(open("a"), bodyContains("Goodbye")), open("b"))));
        assertThat(run.total().path("errors").asInt()).isEqualTo(2);
        assertThat(app.routes).containsExactly("/a", "/a");
        assertThat(app.header("Cookie")).containsExactly("consent=yes", "consent=yes");
    }

    @ParameterizedTest
    @CsvSource({"open: '${nothing}'", "expect-text: '${nothing}'"})
    void anUndefinedVariableFailsItsStepInAStrictPlan(String step) throws Exception {
        Path plan = Files.writeString(folder.resolve("plan.yaml"), """
                proofload: 1
                vaadin: {host: 127.0.0.1, port: %d}
                load: {threadCount: 1, loops: 1, rampUpPeriod: 0}
                steps: [open: a, %s, open: b]
                """.formatted(app.port, step));

        Outcome run = Engine.run(plan, "proofload.smoke=true").assertExit(1);

        assertThat(run.console()).contains("bad-setting", "nothing");
        assertThat(app.routes).containsExactly("/a");
    }

    @Test
    void twoSessionsOfOneUserKeepTheirCookiesApart() throws Exception {
        Engine.run(
                plan(users(node(open("a"), app.session()), node(open("b"), app.session()))),
                "threadCount=1",
                "loops=2");

        assertThat(app.header("Cookie")).containsExactly("", "", "visit=1", "visit=2");
    }

    @Test
    void theSessionsProxyCarriesTheRequestsOnOneCountedConnection() throws Exception {
        int closed = WebServer.closedPort();

        Outcome run = Engine.run(
                plan(app.session("port=" + closed, "proxyUrl=http://127.0.0.1:" + app.port), users(open("a"))),
                "threadCount=1");

        assertThat(app.routes).containsExactly("http://127.0.0.1:" + closed + "/a");
        assertThat(run.summary().at("/http/connections").asInt()).isEqualTo(1);
    }

    @Test
    void headerManagerAppliesOnlyWithinItsScope() throws Exception {
        HeaderManager headers = element(new HeaderManager(), "Headers");
        headers.add(new Header("accept-language", "fi"));
        Engine.run(plan(app.session(), users(node(open("a"), headers), open("b"))), "threadCount=1");
        assertThat(app.header("Accept-Language")).containsExactly("fi", "en-US,en;q=0.9");
    }

    @Test
    void proxyOfHttpRequestDefaultsCarriesTheRequests() throws Exception {
        int closed = WebServer.closedPort();
        ConfigTestElement defaults = element(
                new ConfigTestElement(),
                "Defaults",
                "HTTPSampler.proxyHost=127.0.0.1",
                "HTTPSampler.proxyPort=" + app.port);
        Engine.run(plan(app.session("port=" + closed), defaults, users(open("a"))), "threadCount=1");
        assertThat(app.routes).containsExactly("http://127.0.0.1:" + closed + "/a");
    }

    @Test
    void closedPortIsAConnectionRefusedError() throws Exception {
        Outcome run =
                Engine.run(plan(app.session("port=" + WebServer.closedPort()), users(open("a"))), "threadCount=1");
        assertThat(run.summary().at("/errorKinds/connection-refused").asInt()).isEqualTo(1);
    }

    @Test
    void replyThatTricklesIsCutOffAtTheTimeout() throws Exception {
        trickle();
        Outcome run = Engine.run(plan(app.session(), users(open("trickle"))), "threadCount=1", "timeout=500");
        assertThat(run.summary().at("/errorKinds/timeout").asInt()).isEqualTo(1);
        assertThat(run.total().path("max").asDouble()).isBetween(500.0, 20_000.0);
    }

    @Test
    void stopInterruptsAStepThatWaits() throws Exception {
        trickle();
        Outcome run = Engine.run(
                plan(app.session(), users(open("trickle"))),
                engine -> {
                    await().atMost(Duration.ofSeconds(30)).until(() -> app.server.requests() > 0);
                    engine.stopTest(true);
                },
                "threadCount=1",
                "timeout=120000");
        assertThat(run.findingCodes()).contains("stopped");
        assertThat(run.findings()).contains("cut off 1 sample");
    }

    @Test
    void heartbeatsGoOutDuringAPauseOutsideTheTransaction() throws Exception {
        Outcome run = Engine.run(
                plan(
                        app.session(),
                        users(open("a"), transaction("Next", false, think("average=2500", "deviation=0"), open("b")))),
                "threadCount=1");
        assertThat(run.label("Heartbeat").path("count").asInt()).isBetween(1, 3);
        assertThat(run.label("Next").path("max").asDouble()).isLessThan(2500);
        assertThat(run.total().path("count").asInt()).isEqualTo(2);
    }

    @Test
    void pauseEndsWithTheRunAndStartsNoStep() throws Exception {
        Engine.run(
                plan(app.session(), users(node(open("b"), think("average=3600000")))), "threadCount=1", "duration=0.5");
        assertThat(app.routes).isEmpty();
    }

    @Test
    void usersOfTwoGroupsEachKeepAnAccountOfTheirOwn() throws Exception {
        Engine.run(plan(
                app.session(usersFile(4)),
                stockGroup(new ThreadGroup(), 2, 2, open("${username}"), think("average=500", "deviation=0")),
                stockGroup(new ThreadGroup(), 2, 2, open("${username}"), think("average=500", "deviation=0"))));
        assertThat(app.routes).containsExactlyInAnyOrder("/u1", "/u1", "/u2", "/u2", "/u3", "/u3", "/u4", "/u4");
    }

    @Test
    void tooFewAccountsForTwoGroupsTogetherAreRefusedBeforeAnyLoad() throws Exception {
        Outcome run = Engine.run(
                plan(app.session(usersFile(3)), users(open("a")), stockGroup(new ThreadGroup(), 2, 1, open("b"))),
                "threadCount=2");
        assertThat(run.exitStatus()).isEqualTo(2);
        assertThat(run.findings()).contains("3 accounts", "4 users");
        assertThat(app.server.requests()).isZero();
    }

    @Test
    void tooFewAccountsWillDoWhenSharingIsAskedFor() throws Exception {
        Engine.run(plan(app.session(usersFile(2)), users(open("${username}"))), "threadCount=3", "shareAccounts=true");
        assertThat(app.routes).containsExactlyInAnyOrder("/u1", "/u2", "/u1");
    }

    @ParameterizedTest
    @CsvSource({
        "port=80a, action=open, 'field \"Port\"'",
        "host=http://shop, action=open, without scheme",
        "usersFile=gone.csv, action=open, there is no file",
        "loadImages=true, action=clack, is not an action",
        "loadImages=true, action=log-in, has no account to log in with"
    })
    void badSettingIsRefusedBeforeAnyLoad(String ofSession, String ofStep, String message) throws Exception {
        Outcome run = Engine.run(plan(app.session(ofSession), users(open("a"), open("b", ofStep))));
        assertThat(run.exitStatus()).isEqualTo(2);
        assertThat(run.findings()).contains(message);
        assertThat(app.server.requests()).isZero();
    }

    private static VaadinThinkTime think(String... settings) {
        return element(new VaadinThinkTime(), "Think", settings);
    }

    private String usersFile(int accounts) throws IOException {
        String rows = IntStream.rangeClosed(1, accounts)
                .mapToObj(n -> "u" + n + ",secret\n")
                .collect(Collectors.joining());
        return "usersFile=" + Files.writeString(folder.resolve("users.csv"), "username,password\n" + rows);
    }

    private void trickle() {
        app.server.page("/trickle", 200, exchange -> {
            exchange.sendResponseHeaders(200, 0);
            while (true) {
                exchange.getResponseBody().write(' ');
                exchange.getResponseBody().flush();
                Thread.sleep(50);
            }
        });
    }
}
