package dev.proofload.invariants.jmeter;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import dev.proofload.testing.Certificates;
import dev.proofload.testing.Engine;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The shop has a certificate of its own, and honours only the newest of its tokens. */
class ReaderLoginTest {
    private final WebServer shop = WebServer.secure();
    private final AtomicInteger issued = new AtomicInteger();
    private final AtomicInteger left = new AtomicInteger(100);
    private final List<String> reads = new CopyOnWriteArrayList<>();
    private final String base = shop.page("/api", this::status, this::stock);

    @TempDir
    Path folder;

    ReaderLoginTest() throws IOException, GeneralSecurityException {
        shop.page("/api/token", 200, exchange -> "{\"access_token\": \"opensesame" + issued.incrementAndGet() + "\"}");
        shop.page("/api/buy", this::status, exchange -> String.valueOf(left.decrementAndGet()));
    }

    @AfterEach
    void close() {
        shop.close();
    }

    @Test
    void aReaderGetsItsOwnTokenAndAnotherOnceThatIsRefused() throws Exception {
        Engine.Outcome run = run("oauth2: {tokenUrl: /token, clientId: load}", "url: '/stock/{key}'")
                .assertExit(0);

        assertThat(InvariantsTest.figure(run, "stock", "checked")).isEqualTo(1);
        assertThat(reads).startsWith("Bearer opensesame1 north null").endsWith("Bearer opensesame3 north null");
        assertThat(run.label("OAuth2 token").path("count").asInt()).isEqualTo(1);
        assertThat(FileUtils.listFiles(run.folder().path().toFile(), null, true))
                .allSatisfy(file -> assertThat(FileUtils.readFileToString(file, StandardCharsets.ISO_8859_1))
                        .doesNotContain("opensesame"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            basic: true, usersFile: users.csv | url: '/stock/{key}'                                  | Basic YWRhOnB3LWFkYQ==
            bearer: '${kept}'                 | url: '${url}/stock/{key}'                            | Bearer abc
            bearer: '${mine}'                 | url: '/stock/{key}'                                  | null
            bearer: other                     | url: '/stock/{key}', headers: {Authorization: Admin} | Admin
            """)
    void aReaderSendsThePlansLoginUnlessItHasItsOwn(String login, String read, String sent) throws Exception {
        Files.writeString(folder.resolve("users.csv"), "username,password\nada,pw-ada\n");

        run(login, read).assertExit(0);

        assertThat(reads).isNotEmpty().containsOnly(sent + " north null");
    }

    @Test
    void anotherServerGetsNeitherTheLoginNorTheHeaders() throws Exception {
        try (WebServer replica = new WebServer()) {
            run("bearer: secret", "url: '" + replica.page("/", 200, this::stock) + "{key}'")
                    .assertExit(0);
        }

        assertThat(reads).isNotEmpty().containsOnly("null null null");
    }

    @Test
    void aReaderThatGetsNoTokenSaysSoBeforeAnyLoad() throws Exception {
        shop.page("/api/closed", 400, exchange -> "{\"error\": \"invalid_client\"}");

        Engine.Outcome run = run("oauth2: {tokenUrl: /closed, clientId: load}", "url: '/stock/{key}'")
                .assertExit(3);

        assertThat(run.findings()).contains("no OAuth2 token", "invalid_client");
        assertThat(left).hasValue(100);
    }

    private int status(HttpExchange exchange) {
        String login = String.valueOf(exchange.getRequestHeaders().getFirst("Authorization"));
        return login.contains("opensesame") && !login.endsWith("e" + issued.get()) ? 401 : 200;
    }

    private String stock(HttpExchange exchange) {
        reads.add(exchange.getRequestHeaders().getFirst("Authorization") + " "
                + exchange.getRequestHeaders().getFirst("X-Region") + " "
                + exchange.getRequestHeaders().getFirst("X-User"));
        return String.valueOf(left.get());
    }

    private Engine.Outcome run(String login, String read) throws Exception {
        Path plan = Files.writeString(
                folder.resolve("plan.yaml"), """
                proofload: 1
                parameters: {url: '%s'}
                load: {threadCount: 1, loops: 3, rampUpPeriod: 0}
                http: {base: '${url}', trustStore: '%s', headers: {X-Region: north, X-User: '${mine}'}, %s}
                invariants:
                  - {name: stock, kind: counter, keys: [bolts], settle: 20, read: {%s}}
                setUp:
                  - groovy: vars.put('kept', 'abc')
                steps:
                  - groovy: vars.put('mine', 'own')
                  - post: /buy
                    effects: {invariant: stock, add: -1}
                """.formatted(base, Certificates.file("ca.pem"), login, read));
        return Engine.run(plan, "proofload.smoke=true");
    }
}
