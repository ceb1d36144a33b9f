package dev.proofload.system.vaadin;

import static dev.proofload.testing.Plans.bodyContains;
import static dev.proofload.testing.Plans.element;
import static dev.proofload.testing.Plans.get;
import static dev.proofload.testing.Plans.groovy;
import static dev.proofload.testing.Plans.node;
import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.stockGroup;
import static dev.proofload.testing.Plans.transaction;
import static dev.proofload.testing.Plans.users;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.proofload.atomicity.jmeter.AtomicCommitAssertion;
import dev.proofload.atomicity.jmeter.Participant;
import dev.proofload.settings.Account;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Engine.Outcome;
import dev.proofload.testing.NetworkStep;
import dev.proofload.testing.Plans;
import dev.proofload.testing.SampleKinds;
import dev.proofload.vaadin.jmeter.VaadinSession;
import dev.proofload.vaadin.jmeter.VaadinStep;
import dev.proofload.vaadin.jmeter.VaadinThinkTime;
import java.util.List;
import java.util.Map;
import org.apache.jmeter.control.IfController;
import org.apache.jmeter.extractor.JSR223PostProcessor;
import org.apache.jmeter.extractor.RegexExtractor;
import org.apache.jmeter.protocol.http.control.CookieManager;
import org.apache.jmeter.protocol.http.gui.CookiePanel;
import org.apache.jmeter.protocol.http.sampler.HTTPSamplerProxy;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.threads.ThreadGroup;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The elements in JMeter's engine, against the gallery as companies deploy such an app. */
class GalleryPlansTest {
    private Gallery gallery;
    private Account account = Gallery.newAccount();

    GalleryBuild build() {
        return GalleryBuild.VAADIN_24;
    }

    @BeforeEach
    void start() {
        Engine.boot();
        gallery = Gallery.shared(build());
    }

    @ParameterizedTest
    @CsvSource({"websocket, trustStore", "websocket-xhr, insecure", "long-polling, trustStore", "long-polling, insecure"
    })
    void waitForAPushIsTimedBehindAProxy(String push, String trust) throws Exception {
        account = Gallery.newAccount(push);
        try (ReverseProxy proxy = new ReverseProxy(gallery.port())) {
            String setting = trust + "=" + (trust.equals("insecure") ? true : ReverseProxy.certificate());
            Outcome run = passes(
                    session("scheme=https", "port=" + proxy.port(), setting),
                    users(logIn("push"), step("click", "Start job", "", "then=wait-for-text", "thenValue=is done")));
            assertThat(run.label("click").path("min").asDouble()).isBetween(300.0, 20_000.0);
            assertThat(run.findingCodes()).noneMatch(code -> code.startsWith("vaadin"));
            assertThat(journal()).containsExactly("job=1", "shown=1");
            await().until(() -> proxy.openPushConnections() == 0);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"websocket", "websocket-xhr", "long-polling"})
    void aClickWhoseReplyIsDroppedTakesEffectAndPushWorksAgainInTheNextLoop(String push) throws Exception {
        account = Gallery.newAccount(push);
        SampleKinds samples = new SampleKinds();
        Plans.Node dropOnce = when("${__jexl3(${__jm__Users__idx} == 0)}", NetworkStep.untilFelt("drop-replies"));

        Engine.run(
                plan(
                        session(),
                        samples,
                        users(
                                logIn("push"),
                                dropOnce,
                                step("click", "Start job", "", "then=wait-for-text", "thenValue=is done"))),
                "threadCount=1",
                "loops=2",
                "proofload.smoke=true");

        assertThat(samples.all)
                .filteredOn(sample -> sample.startsWith("click"))
                .containsExactly("click: connection-reset", "click");
        assertThat(journal()).filteredOn(line -> line.startsWith("job")).hasSize(2);
    }

    @Test
    void anUnknownCertificateIsRefusedWhenVerifiedAndOtherwiseAFinding() throws Exception {
        account = Gallery.newAccount("websocket");
        try (ReverseProxy proxy = new ReverseProxy(gallery.port())) {
            Outcome run = run(
                    session("scheme=https", "port=" + proxy.port(), "verifyCertificates=true"), users(logIn("push")));
            assertThat(run.summary().at("/errorKinds/tls").asInt())
                    .as(run.console())
                    .isEqualTo(1);
            assertThat(run.folder().path().resolve("results.jtl")).content().contains("trustStore");
            Outcome released = passes(
                    session("scheme=https", "port=" + proxy.port()),
                    users(logIn("push"), step("click", "Start job", "", "then=wait-for-text", "thenValue=is done")));
            assertThat(released.findingCodes()).contains("certificate-not-verified");
            assertThat(released.summary().at("/http/connections").asInt())
                    .as("one for requests, and push")
                    .isGreaterThan(1);
        }
    }

    @Test
    void pushIsAppliedAndAnsweredDuringAPause() throws Exception {
        account = Gallery.newAccount("websocket-xhr");
        String journal = gallery.address() + "journal/" + account.username();
        Outcome run = passes(
                session(),
                users(
                        logIn("push"),
                        step("click", "Start job", ""),
                        node(
                                get("Journal", journal),
                                bodyContains("shown=1"),
                                element(new VaadinThinkTime(), "Think", "average=2500", "deviation=0"))));
        assertThat(run.label("Push").path("count").asInt()).isPositive();
        assertThat(run.total().path("count").asInt()).isEqualTo(4);
    }

    @Test
    void filesTravelThroughJMetersStackAndItsRequestsShareTheSession() throws Exception {
        passes(
                session(),
                cookies(),
                users(
                        logIn("files"),
                        step("upload", "", "scan.png 1MB", "then=expect-text", "thenValue=Received scan.png"),
                        step("download", "Report", "Cork"),
                        node(get("Me", gallery.address() + "api/me"), bodyContains(account.username()))));
        assertThat(String.join("; ", journal()))
                .matches("upload=scan.png image/png 1048576 \\d+; uploads=finished; download=report.csv; api=me");
    }

    @Test
    void loginByHttpRequestsCarriesOverToSteps() throws Exception {
        RegexExtractor token = element(new RegexExtractor(), "Token");
        token.setRefName("csrf");
        token.setRegex("name=\"_csrf\" content=\"([^\"]+)");
        token.setTemplate("$1$");
        token.setMatchNumber(1);
        HTTPSamplerProxy post = get("Post", gallery.address() + "login");
        post.setMethod("POST");
        Map.of("username", "${username}", "password", "${password}", "_csrf", "${csrf}")
                .forEach(post::addArgument);
        passes(
                session(),
                cookies(),
                users(
                        node(get("Form", gallery.address() + "login"), token),
                        post,
                        step("open", "", "fields"),
                        step("type", "Name", "Ann")));
        assertThat(journal()).containsExactly("name=Ann");
    }

    @Test
    void loginAndLogoutGoThroughAProvidersForm() throws Exception {
        gallery = OpenIdProvider.shared().gallery(build());
        account = Gallery.newAccount("websocket");
        try (ReverseProxy proxy = new ReverseProxy(gallery.port())) {
            passes(
                    session("scheme=https", "port=" + proxy.port(), "insecure=true"),
                    stockGroup(
                            new ThreadGroup(),
                            1,
                            2,
                            step("open", "", "fields", "then=expect-text", "thenValue=Company sign-in"),
                            step("log-in", "", "", "then=expect-route", "thenValue=fields"),
                            step("type", "Name", "Ann"),
                            step("log-out", "", "", "then=expect", "thenTarget=login")));
        }
        assertThat(journal()).containsExactly("name=Ann", "name=Ann");
    }

    @Test
    void providerThatRefusesThePasswordIsQuoted() throws Exception {
        gallery = OpenIdProvider.shared().gallery(build());
        Outcome run = run(session("password=not-this-one"), users(logIn("fields")));
        assertThat(run.folder().path().resolve("results.jtl"))
                .content()
                .contains("login-refused", "Wrong name or passphrase")
                .doesNotContain("not-this-one");
    }

    @Test
    void ifControllerBranchesOnWhatIsShown() throws Exception {
        passes(
                session(),
                users(
                        logIn("overlays"),
                        step("is-shown", "dialog", "", "variable=asked"),
                        when("${asked}", step("click", "Print", "")),
                        step("click", "Delete", ""),
                        step("is-shown", "dialog", "", "variable=asked"),
                        when("${asked}", step("click", "Keep", ""))));
        assertThat(journal()).containsExactly("answer=keep");
    }

    @Test
    void scriptReadsTheScreenAndActsOnIt() throws Exception {
        passes(session(), users(logIn("grid"), groovy("Script", """
                import dev.proofload.vaadin.jmeter.VaadinScript
                VaadinScript page = VaadinScript.page()
                def inOslo = page.rows('#people').findAll { it.City.startsWith('Oslo') }
                vars.put('who', inOslo[1].Name)
                page.click('row $who >> Greet').click('Choices')
                assert page.route() == 'choices' && !page.isShown('grid')
                page.choose('City', 'Lyon').perform('check', page.readAll('heading')[0] == 'Gallery' ? 'Friday' : 'Monday', '')
                assert page.read('City') == 'Lyon'
                """)));
        assertThat(journal()).containsExactly("greet=Person 8", "city=Lyon", "days=[Friday]");
    }

    @Test
    void failureInAPostProcessorFailsTheRunAndEndsTheLoop() throws Exception {
        TestElement script = element(
                new JSR223PostProcessor(),
                "Script",
                "scriptLanguage=groovy",
                "script=dev.proofload.vaadin.jmeter.VaadinScript.page().click('Nothing')");
        Outcome run = run(
                session(), users(logIn(""), node(step("click", "Fields", ""), script), step("type", "Name", "Ann")));
        assertThat(run.verdict()).isEqualTo("fail");
        assertThat(run.label("Vaadin script").path("errors").asInt()).isEqualTo(1);
        assertThat(journal()).isEmpty();
    }

    @Test
    void aStepsWritesAreCheckedOnEveryParticipant() throws Exception {
        String lines = "new URL('" + gallery.address() + "journal/" + account.username() + "').readLines()";
        String reads = ".contains('name=' + value) ? value : null";
        Outcome run = Engine.run(
                plan(
                        session(),
                        element(new Participant(), "whole", "type=groovy", "script=" + lines + reads),
                        element(new Participant(), "forgetful", "type=groovy", "script=" + lines + ".drop(1)" + reads),
                        stockGroup(
                                new ThreadGroup(),
                                1,
                                3,
                                logIn("fields"),
                                node(
                                        step("type", "Name", "${writeValue}"),
                                        element(new AtomicCommitAssertion(), "Atomic", "settle=100", "recovery=300")),
                                step("log-out", "", ""))),
                "proofload.smoke=true");

        assertThat(run.verdict()).as(run.console()).isEqualTo("fail");
        assertThat(run.summary().at("/atomicity/acknowledged").asInt()).isEqualTo(3);
        assertThat(run.summary().at("/atomicity/partial").asInt()).isEqualTo(1);
    }

    private VaadinSession session(String... settings) {
        return element(session(gallery, account), "Gallery", settings);
    }

    static VaadinSession session(Gallery gallery, Account account) {
        return element(
                new VaadinSession(),
                "Gallery",
                "host=127.0.0.1",
                "port=" + gallery.port(),
                "contextPath=" + Gallery.CONTEXT_PATH,
                "username=" + account.username(),
                "password=" + account.password());
    }

    /** An HTTP Request takes only the config elements whose panels it knows. */
    private static CookieManager cookies() {
        return element(new CookieManager(), "Cookies", TestElement.GUI_CLASS + "=" + CookiePanel.class.getName());
    }

    static Plans.Node logIn(String route) {
        return transaction("Log in", false, step("open", "", route), step("log-in", "", ""));
    }

    private static VaadinStep step(String action, String target, String value, String... more) {
        return element(
                element(new VaadinStep(), "", "action=" + action, "target=" + target, "value=" + value), action, more);
    }

    private static Plans.Node when(String condition, Object child) {
        IfController branch = element(new IfController(condition), "If");
        branch.setUseExpression(true);
        return node(branch, child);
    }

    private static Outcome run(Object... elements) throws Exception {
        return Engine.run(plan(elements), "threadCount=1", "loops=1", "proofload.smoke=true");
    }

    private static Outcome passes(Object... elements) throws Exception {
        Outcome run = run(elements);
        assertThat(run.verdict()).as(run.console()).isEqualTo("pass");
        return run;
    }

    private List<String> journal() {
        return gallery.journal(account.username());
    }
}
