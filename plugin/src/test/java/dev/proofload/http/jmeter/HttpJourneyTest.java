package dev.proofload.http.jmeter;

import static dev.proofload.testing.Plans.element;
import static dev.proofload.testing.Plans.node;
import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.users;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import dev.proofload.load.jmeter.HttpRequestSampler;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Engine.Outcome;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.jmeter.config.Arguments;
import org.apache.jmeter.control.ForeachController;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpJourneyTest {
    private final List<String> seen = new CopyOnWriteArrayList<>();
    private WebServer server;
    private String base;

    @BeforeEach
    void start() throws IOException {
        server = new WebServer();
        base = server.page("/", 200, this::note);
        server.page("/notes", 201, exchange -> {
            note(exchange);
            return "{\"id\": \"a/b?c\", \"ids\": [7, 8], \"token\": \"t0ken-of-the-user\", \"two\": \"1\\r\\nX-Admin: yes\"}";
        });
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void keptValuesReachLaterStepsAndALoop() throws Exception {
        run(
                        request(
                                "url=/notes",
                                "expectStatus=2xx",
                                "expectJson=$.ids: size 2",
                                "keep=id: $.id\nids: $.ids"),
                        request("method=DELETE", "url=/x/${id}", "query=from: ${id}"),
                        node(
                                element(
                                        new ForeachController(),
                                        "Each",
                                        "ForeachController.inputVal=ids",
                                        "ForeachController.returnVal=n",
                                        "ForeachController.useSeparator=true"),
                                request(
                                        "method=PUT",
                                        "url=/${raw:id}",
                                        "json={\"n\": ${n}, \"of\": ${__counter(FALSE)}}")))
                .assertExit(0);

        assertThat(seen)
                .containsExactly(
                        "GET /notes ",
                        "DELETE /x/a%2Fb%3Fc?from=a%2Fb%3Fc ",
                        "PUT /a/b?c {\"n\":7,\"of\":1}",
                        "PUT /a/b?c {\"n\":8,\"of\":2}");
    }

    @Test
    void aStoredRequestPutsVariablesInAsTheyStand() throws Exception {
        run(
                        request("url=/notes", "keep=id: $.id\ntwo: $.two"),
                        element(new HttpRequestSampler(), "Stored", "url=" + base + "${id}", "headers=X-N: ${two}"),
                        request("url=${base}new", "headers=X-N: ${two}"))
                .assertExit(0);

        assertThat(seen).containsExactly("GET /notes ", "GET /a/b?c admin ", "GET /new ");
    }

    @Test
    void aVariableStaysInsideASharedHeader() throws Exception {
        run(
                        request("url=/notes", "keep=two: $.two"),
                        node(request("url=/next"), element(new HttpDefaults(), "Shared", "headers=X-N: ${two}")))
                .assertExit(0);

        assertThat(seen).endsWith("GET /next ");
    }

    @Test
    void aWrongReplyCountsAsWrongAndAKeptSecretIsInNoFile() throws Exception {
        String echo = server.page(
                "/echo",
                200,
                exchange -> "you sent " + exchange.getRequestHeaders().getFirst("X-Held"));

        Outcome run = run(
                request("url=/notes", "keep=held: $.token"),
                request("url=/notes", "expectJson=$.ids[0]: > 7"),
                request("url=/notes", "keep=gone: $.nope"),
                request("url=/notes", "expectSchema={\"required\": [\"name\"]}"),
                request("url=" + echo, "headers=X-Held: ${held}", "expectRegex=^thanks"),
                request("url=/notes", "expectStatus=200"));

        assertThat(run.assertExit(1).summary().path("wrong").asInt()).isEqualTo(4);
        assertThat(run.total().path("errors").asInt()).isEqualTo(5);
        assertThat(Files.readString(run.folder().path().resolve("results.jtl")))
                .contains("$.ids[0]: expected > 7, found 7.", "you sent");
        try (Stream<Path> files = Files.list(run.folder().path())) {
            assertThat(files.filter(Files::isRegularFile))
                    .allSatisfy(file -> assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
                            .doesNotContain("t0ken-of-the-user"));
        }
    }

    @Test
    void redirectsAreFollowedOnlyOnRequestAndMakeOneSample() throws Exception {
        server.page("/login", 303, exchange -> {
            exchange.getResponseHeaders().add("Set-Cookie", "sid=first; Path=/");
            exchange.getResponseHeaders().add("Location", "home?tab=a%20b");
            return note(exchange);
        });
        server.page(
                "/home", 200, exchange -> "<h1>" + exchange.getRequestHeaders().getFirst("Cookie"));

        Outcome run = run(
                request(
                        "method=POST",
                        "url=/login",
                        "form=user: a b",
                        "followRedirects=true",
                        "expectCss=h1: sid=first",
                        "keep=sid: cookie sid\ntab: redirect | query tab"),
                request("url=/login", "query=${tab}: ${sid}", "expectStatus=3xx", "keep=next: redirect"),
                request("url=${next}", "expectBody=contains sid"));

        assertThat(run.assertExit(0).total().path("count").asInt()).isEqualTo(3);
        assertThat(seen).containsExactly("POST /login user=a+b", "GET /login?a%20b=first ");
        assertThat(server.requests()).isEqualTo(4);
    }

    @Test
    void anUndefinedVariableFailsTheStepAndNothingIsSent() throws Exception {
        Outcome run = run(request("url=/x/${nope}"), request("method=POST", "url=/x", "json={\"a\": \"${nope}\"}"));

        assertThat(run.summary().at("/errorKinds/bad-setting").asInt()).isEqualTo(2);
        assertThat(server.requests()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    json={"a": "${x}",}     | method=POST | field "JSON body": this is not JSON
                    json={}                 | form=a: 1   | has json and form
                    files=photo: nope.png   | method=POST | no readable file
                    expectSchema=nope.json  | method=GET  | nope.json is missing
                    keep=id = $.id          | method=GET  | line 1 is not written as name: value
                    expectStatus=2x         | method=GET  | a class such as 2xx
                    """)
    void whatCannotWorkIsRefusedBeforeAnyLoad(String setting, String other, String message) throws Exception {
        assertThat(run(request("url=/x", setting, other)).assertExit(2).findings())
                .contains(message);
        assertThat(server.requests()).isZero();
    }

    private String note(HttpExchange exchange) throws IOException {
        seen.add(exchange.getRequestMethod() + " " + exchange.getRequestURI() + " "
                + (exchange.getRequestHeaders().containsKey("X-Admin") ? "admin " : "")
                + new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
        return "ok";
    }

    private static HttpRequestSampler request(String... settings) {
        return element(element(new HttpRequestSampler(), "", "escapeVariables=true"), "Request", settings);
    }

    private Outcome run(Object... steps) throws Exception {
        Arguments variables = new Arguments();
        variables.addArgument("base", base);
        return Engine.run(
                plan(
                        variables,
                        element(new HttpDefaults(), "Defaults", "base=" + base, "keepCookies=true"),
                        users(steps)),
                "threadCount=1",
                "loops=1",
                "proofload.smoke=true");
    }
}
