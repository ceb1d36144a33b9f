package dev.proofload.system.vaadin;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.cli.demo.RunningDemo;
import dev.proofload.system.harness.Demos;
import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.Engine;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

class LoginPlanTest {
    private static final String[] SEVEN_SECONDS_LOGGED_IN = {
        "thinkScale=1", "loginWait=0", "logoutWaitAvg=7000", "logoutWaitDev=0"
    };

    @Test
    void userWhoThinksPastThreeHeartbeatIntervalsKeepsTheUi() throws Exception {
        try (RunningDemo demo = impatientShop(false)) {
            JsonNode summary = Bookstore.run("login", demo, SEVEN_SECONDS_LOGGED_IN)
                    .assertExit(0)
                    .summary();
            assertThat(summary.at("/labels/Heartbeat/ok/count").asInt()).isBetween(4, 8);
            assertThat(summary.at("/labels/Log out/ok/count").asInt()).isEqualTo(1);
        }
    }

    @Test
    void pauseThatOutlivesTheSessionIsOneErrorThatSaysSo() throws Exception {
        try (RunningDemo demo = impatientShop(true)) {
            Engine.Outcome run = Bookstore.run(
                            "login", demo, "thinkScale=1", "loginWait=0", "logoutWaitAvg=9000", "logoutWaitDev=0")
                    .assertExit(1);
            assertThat(run.console()).contains("session-expired", "A pause of 9 s outlived the session");
            assertThat(resultRows(run))
                    .filteredOn(row -> row.contains("session-expired"))
                    .hasSize(1);
            assertThat(run.summary().at("/labels/Log out/ok/count").asInt()).isZero();
        }
    }

    @Test
    void pollsGoOutDuringAPauseAndStayOutOfTransactionsAndTotal() throws Exception {
        JsonNode summary = Bookstore.run("login", Bookstore.changed(), "thinkScale=0.1", "logoutWaitDev=0")
                .assertExit(0)
                .summary();
        assertThat(summary.at("/labels/Poll/ok/count").asInt()).isBetween(2, 11);
        assertThat(summary.at("/labels/Log out/max").asDouble()).isLessThan(3000);
        assertThat(summary.at("/total/count").asInt()).isEqualTo(3);
    }

    @Test
    void wrongPasswordFailsEachLoopOnceAndAppearsInNoOutput() {
        Finished run = Product.proofload(
                        "run", "login", "--smoke", "-JthreadCount=1", "-JthinkScale=0", "-Jusername=user5")
                .parameters(Demos.parameters(Bookstore.changed(), "login"))
                .env("PROOFLOAD_PASSWORD", "n0t&the one")
                .run()
                .assertExit(1);
        assertThat(run.console()).contains("login-refused");
        assertThat(run.summary().at("/total/errors").asInt()).isEqualTo(2);
        assertThat(run.summary().at("/labels/Log out").isMissingNode()).isTrue();
        assertThat(everyOutput(run)).doesNotContain("n0t");
    }

    @Test
    void passwordFromTheUsersFileAppearsInNoOutputEvenWithEveryRequestSaved() throws IOException {
        Path users = Files.writeString(
                Product.scratch("users").resolve("team.csv"), "\uFEFFUser name;Password\r\nuser777;book-777\r\n");
        Path saved = Product.scratch("jtl").resolve("everything.xml");
        Finished run = Product.jmeter(
                        "-n", "-t", Product.plan("login").toString(), "-l", saved.toString(), "-j", "jmeter.log")
                .parameters(Map.of(
                        "host",
                        "127.0.0.1",
                        "port",
                        "" + Bookstore.changed().port("http"),
                        "usersFile",
                        users.toString(),
                        "threadCount",
                        "1",
                        "loops",
                        "1",
                        "thinkScale",
                        "0",
                        "keepRequests",
                        "always"))
                .parameters(Map.of(
                        "jmeter.save.saveservice.output_format", "xml",
                        "jmeter.save.saveservice.samplerData", "true",
                        "jmeter.save.saveservice.requestHeaders", "true",
                        "jmeter.save.saveservice.response_data", "true"))
                .run();
        assertThat(run.summary().path("verdict").asText()).isEqualTo("pass");
        assertThat(Files.readString(saved) + everyOutput(run))
                .contains("<httpSample", "username=user777", "Signed in as user777")
                .doesNotContain("VaadinResult")
                .doesNotContain("book-777");
    }

    @Test
    void tooFewAccountsExitsTwoBeforeAnyLoad() throws Exception {
        Engine.Outcome run =
                Bookstore.run("login", Bookstore.changed(), "threadCount=1001").assertExit(2);
        assertThat(run.console()).contains("1000 accounts", "1001 users", "shareAccounts");
        assertThat(run.summary().at("/total/count").asInt()).isZero();
    }

    /** Without heartbeats its sessions end after five seconds; when it closes idle sessions, with them too. */
    private static RunningDemo impatientShop(boolean closeIdleSessions) throws Exception {
        RunningDemo shop = Demos.start(
                "bookstore",
                "--bookstore.poll-interval=0",
                "--vaadin.heartbeatInterval=1",
                "--vaadin.closeIdleSessions=" + closeIdleSessions,
                "--server.servlet.session.timeout=5s");
        // The first login loads the shop's classes, which can take longer than three heartbeats.
        Bookstore.run("login", shop);
        return shop;
    }

    private static List<String> resultRows(Engine.Outcome run) {
        return read(run.folder().path().resolve("results.jtl")).lines().toList();
    }

    private static String everyOutput(Finished run) {
        try (Stream<Path> files = Files.walk(run.folder())) {
            return run.console()
                    + files.filter(Files::isRegularFile)
                            .map(LoginPlanTest::read)
                            .collect(Collectors.joining());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            InputStream plain = file.toString().endsWith(".gz") ? new GZIPInputStream(in) : in;
            return new String(plain.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
