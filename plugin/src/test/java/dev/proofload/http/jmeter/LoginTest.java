package dev.proofload.http.jmeter;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import dev.proofload.testing.Engine;
import dev.proofload.testing.WebServer;
import dev.proofload.testing.YamlPlans;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoginTest {
    private static final String CLIENT = "oauth2: {tokenUrl: /token, clientId: load, clientSecret: 'hush+hush'";

    private final List<String> asked = new CopyOnWriteArrayList<>();
    private final List<String> seen = new CopyOnWriteArrayList<>();
    private final AtomicInteger issued = new AtomicInteger();
    private final WebServer server = new WebServer();
    private final String base =
            server.page("/", exchange -> exchange.getRequestURI().getPath().equals("/locked") ? 401 : 200, this::note);
    private volatile int life = 600;
    private volatile Predicate<String> refuses = form -> false;

    @TempDir
    Path folder;

    LoginTest() throws IOException {
        server.page(
                "/token", exchange -> exchange.getResponseHeaders().containsKey("Refused") ? 400 : 200, exchange -> {
                    String form = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
                    asked.add(form + " " + exchange.getRequestHeaders().getFirst("Authorization"));
                    if (refuses.test(form)) {
                        exchange.getResponseHeaders().add("Refused", "");
                        return "{\"error\": \"invalid_grant\", \"error_description\": \"Not today\"}";
                    }
                    return "{\"access_token\": \"opensesame%d\", \"refresh_token\": \"again%<d\", \"expires_in\": \"%d\"}"
                            .formatted(issued.incrementAndGet(), life);
                });
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void allUsersShareOneTokenWhichIsOutsideTheTotalAndInNoFile() throws Exception {
        Engine.Outcome run = run(
                CLIENT + ", scope: read write, audience: notes}",
                "[{get: /a, expect: {text: absent}}]",
                "threadCount=20");

        assertThat(asked)
                .containsExactly(
                        "grant_type=client_credentials&scope=read%20write&audience=notes Basic bG9hZDpodXNoJTJCaHVzaA==");
        assertThat(seen).hasSize(20).containsOnly("/a Bearer opensesame1");
        assertThat(run.total().path("count").asInt()).isEqualTo(20);
        assertThat(run.label("OAuth2 token").path("count").asInt()).isEqualTo(1);
        assertThat(run.console()).contains("you sent ****");
        assertThat(FileUtils.listFiles(run.folder().path().toFile(), null, true))
                .allSatisfy(file -> assertThat(FileUtils.readFileToString(file, StandardCharsets.ISO_8859_1))
                        .doesNotContain("opensesame", "hush"));
    }

    @Test
    void eachUserRefreshesItsOwnTokenAfterALongPauseOrLogsInAgain() throws Exception {
        life = 1;
        refuses = form -> form.contains("refresh_token=again2&");
        Files.writeString(folder.resolve("users.csv"), "username,password,city\nada,pw-ada,Cork\nbob,pw-bob,Oslo\n");

        Engine.Outcome run = run(
                        CLIENT + ", grant: password, clientAuth: body}, usersFile: users.csv",
                        "[get: /a, think: 1s, get: '/${city}']",
                        "threadCount=2")
                .assertExit(0);

        assertThat(asked).hasSize(5).allMatch(form -> form.endsWith("&client_id=load&client_secret=hush%2Bhush null"));
        assertThat(String.join("\n", asked)).contains("username=ada", "password=pw-bob", "refresh_token=again1");
        assertThat(seen).extracting(line -> line.split(" ")[0]).containsExactlyInAnyOrder("/a", "/a", "/Cork", "/Oslo");
        assertThat(seen).extracting(line -> line.split(" ")[2]).doesNotHaveDuplicates();
        assertThat(run.findingCodes()).contains("refresh-refused");
    }

    @Test
    void aFailedRenewalFailsTheRunAndIsNotRepeatedByEachUser() throws Exception {
        life = 1;
        refuses = form -> issued.get() > 0;

        Engine.Outcome run = run(CLIENT + "}", "[get: /a, think: 600ms, get: /b]", "threadCount=30")
                .assertExit(1);

        assertThat(asked).hasSizeBetween(2, 6);
        assertThat(seen).noneMatch(line -> line.startsWith("/b"));
        assertThat(run.findingCodes()).contains("background-failed");
        assertThat(run.console())
                .contains("Not sent, since there is no OAuth2 token", "answered 400 (invalid_grant Not today)");
    }

    @Test
    @Tag("release")
    void aSlowTokenIsInNoStepsOrTransactionsTime() throws Exception {
        server.page("/slow", 200, exchange -> {
            Thread.sleep(1500);
            return "{\"access_token\": \"opensesame\"}";
        });

        Engine.Outcome run = run(
                        "oauth2: {tokenUrl: /slow, clientId: load}",
                        "[{transaction: All, steps: [get: /a]}]",
                        "threadCount=2")
                .assertExit(0);

        assertThat(Math.max(
                        run.label("All").path("max").asDouble(),
                        run.total().path("max").asDouble()))
                .isLessThan(run.label("OAuth2 token").path("min").asDouble() * 0.9);
    }

    @Test
    void aClientThatIsRefusedAtOnceEndsTheRun() throws Exception {
        refuses = form -> true;

        assertThat(run(CLIENT + "}", "[get: /a]", "loops=100").assertExit(2).console())
                .contains("answered 400", "Check tokenUrl");
        assertThat(asked).hasSize(1);
        assertThat(seen).isEmpty();
    }

    @Test
    void aLoginGoesOnlyToThePlansOwnServers() throws Exception {
        try (WebServer other = new WebServer();
                WebServer listed = new WebServer()) {
            String elsewhere = other.page("/", 200, this::note);
            String files = listed.page("/", 200, this::note);
            server.page("/away", 302, exchange -> {
                exchange.getResponseHeaders().add("Location", elsewhere + "redirected");
                return "";
            });

            run(CLIENT + "}, loginServers: ['" + files + "']", """
                    [{get: /away, followRedirects: true}, get: '%sdirect', {get: /nested, http: {base: '%<s'}},
                     get: '%slisted', {get: /own, headers: {Authorization: mine}}]
                    """.formatted(elsewhere, files))
                    .assertExit(0);
        }

        assertThat(seen)
                .containsExactly(
                        "/redirected null", "/direct null", "/nested null", "/listed Bearer opensesame1", "/own mine");
    }

    @Test
    void basicSendsTheAccountAndBearerWhatAStepKept() throws Exception {
        run("basic: true, username: ada, password: pässword", "[get: /a]").assertExit(0);
        Engine.Outcome kept = run("bearer: '${held}'", "[{post: /token, keep: {held: $.access_token}}, get: /b]");
        Engine.Outcome misspelt = run("bearer: '${hold}'", "[get: /locked]");

        assertThat(seen).containsExactly("/a Basic YWRhOnDDpHNzd29yZA==", "/b Bearer opensesame1", "/locked null");
        assertThat(kept.assertExit(0).findingCodes()).doesNotContain("bearer-undefined");
        assertThat(misspelt.assertExit(1).findings()).contains("${hold} is not defined");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "basic: true | this login needs accounts",
                "basic: true, bearer: abcdef | basic and bearer are given",
                "oauth2: {clientId: load} | needs both tokenUrl and clientId"
            })
    void aLoginThatCannotWorkIsRefusedBeforeTheLoad(String login, String message) throws Exception {
        assertThat(run(login, "[get: /a]").assertExit(2).console()).contains(message);
        assertThat(server.requests()).isZero();
    }

    private String note(HttpExchange exchange) {
        String login = exchange.getRequestHeaders().getFirst("Authorization");
        seen.add(exchange.getRequestURI() + " " + login);
        return "you sent " + StringUtils.removeStart(login, "Bearer ");
    }

    private Engine.Outcome run(String login, String steps, String... properties) throws Exception {
        return YamlPlans.run(folder, "http: {base: '" + base + "', " + login + "}\nsteps: " + steps, properties);
    }
}
