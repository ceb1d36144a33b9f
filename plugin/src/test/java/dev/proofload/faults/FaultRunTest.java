package dev.proofload.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.faults.jmeter.FaultsFile;
import dev.proofload.importing.StoredResults;
import dev.proofload.jmeter.binding.RunOutput;
import dev.proofload.report.SummaryJson;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.testing.Engine;
import dev.proofload.testing.StrictJson;
import dev.proofload.testing.WebServer;
import dev.proofload.verdict.Judge;
import dev.proofload.verdict.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs against a server that is down while the file "down" exists. They are smoke runs, which judge no speed. */
class FaultRunTest {
    /** It waits until a request has met the outage, however busy the machine is. */
    private static final String HEAL = "sh heal.sh";

    private static final String OUTAGE = "{name: outage, at: 300ms, for: 500ms, run: touch down, heal: " + HEAL + "}";

    @TempDir
    Path folder;

    private final AtomicInteger served503 = new AtomicInteger();
    private WebServer server;
    private String url;

    @BeforeEach
    void start() throws IOException {
        Files.writeString(folder.resolve("heal.sh"), "until [ -e met ]; do sleep 0.02; done; rm down");
        server = new WebServer();
        url = StringUtils.removeEnd(
                server.page(
                        "/503",
                        exchange -> meetsOutage() && served503.incrementAndGet() > 0 ? 503 : 200,
                        exchange -> "ok"),
                "/503");
        server.page("/404", exchange -> meetsOutage() ? 404 : 200, exchange -> "ok");
        server.page("/wrong", 200, exchange -> meetsOutage() ? "garbage" : "ok");
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void anOutageThatIsHealedPassesWithNoAllowanceAndItsFolderIsJudgedAlike() throws Exception {
        Engine.Outcome run = run("/503", OUTAGE, "limits=Visit: errors == 0; faults.recovery < 1min")
                .assertExit(0);

        JsonNode fault = run.summary().path("faults").get(0);
        assertThat(fault.path("name").asText()).isEqualTo("outage");
        assertThat(fault.path("start").asLong()).isBetween(295L, 60_000L);
        assertThat(fault.path("end").asLong() - fault.path("start").asLong()).isGreaterThanOrEqualTo(499);
        assertThat(fault.path("errors").asInt())
                .isPositive()
                .isEqualTo(served503.get())
                .isEqualTo(run.total().path("errors").asInt());
        assertThat(fault.path("recovery").asDouble()).isNotNegative();
        assertThat(run.console()).contains("outage at 0.3 s for 0.5 s\n    run: touch down\n    heal: " + HEAL);

        Aggregate stored = new Aggregate();
        Summary again = Judge.judge(StoredResults.of(run.folder().path()).read(stored::add), stored);
        assertThat(StrictJson.parse(SummaryJson.render(again)).path("faults"))
                .isEqualTo(run.summary().path("faults"));
        assertThat(again.exitStatus()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/404", "/wrong"})
    void aRefusalOrAWrongAnswerInTheWindowStillFails(String path) throws Exception {
        Engine.Outcome run = run(path, OUTAGE).assertExit(1);

        assertThat(run.findingCodes()).contains("limit-broken").doesNotContain("fault-no-recovery");
        assertThat(run.summary().at("/faults/0/errors").asInt()).isZero();
    }

    @Test
    @Tag("release")
    void aLimitThatStopsTheRunWaitsOutAFault() throws Exception {
        run("/503", OUTAGE.replace("500ms", "2500ms"), "limits=errors == 0 stop after 1s")
                .assertExit(0);
    }

    @Test
    void aSystemThatStaysDownFails() throws Exception {
        Engine.Outcome run = run("/503", OUTAGE.replace(HEAL, "'true'")).assertExit(1);

        assertThat(run.findingCodes()).contains("fault-no-recovery");
        assertThat(run.summary().at("/faults/0/recovery").isNull()).isTrue();
    }

    @Test
    void aCommandThatFailsIsHealedAndMakesTheRunInconclusive() throws Exception {
        Engine.Outcome run = run(
                        "/503",
                        OUTAGE.replace("touch down", "touch down; exit 4").replace("500ms", "1h"))
                .assertExit(3);

        assertThat(run.findings()).contains("The \"run\" of \"outage\" ended with status 4");
        assertThat(isDown()).isFalse();
    }

    @Test
    void aNetworkFaultFromAFileIsRepeated() throws Exception {
        Files.writeString(
                folder.resolve("more.yaml"),
                "\uFEFFfaults:\r\n  - at: 100ms\r\n    for: ${lasts}\r\n    every: 300ms\r\n    times: 2\r\n    network: Refuse\r\n");

        Engine.Outcome run = run(
                        "/503",
                        "{name: last, at: 1s, run: 'true', heal: 'true'}",
                        "faultsFile=more.yaml",
                        "lasts=200ms")
                .assertExit(0);

        assertThat(run.summary().path("faults").findValuesAsText("name"))
                .containsExactlyInAnyOrder("fault 2", "fault 2", "last");
        assertThat(run.summary().path("faults").findValues("errors").stream()
                        .mapToInt(JsonNode::asInt)
                        .sum())
                .isEqualTo(run.total().path("errors").asInt());
    }

    @Test
    void aFaultIsHealedBeforeTheTearDownAndOneThatNeverCameDueIsInconclusive() throws Exception {
        server.page("/await", 200, exchange -> {
            await().atMost(Duration.ofMinutes(1)).until(this::isDown);
            return "ok";
        });

        Engine.Outcome run = Engine.run(plan("""
                load: {threadCount: 1, rampUpPeriod: 0, loops: 1}
                steps: [get: /await]
                tearDown: [get: /503]
                faults:
                  - {name: outage, at: 0s, for: 1h, run: touch down, heal: rm down}
                  - {name: later, at: 1h, run: touch never}
                """), RunOutput.WORKING_FOLDER + "=" + folder);

        assertThat(run.assertExit(3).findingCodes()).contains("fault-not-due", "fault-recovery-unseen");
        assertThat(served503).hasValue(0);
        assertThat(folder.resolve("down")).doesNotExist();
        assertThat(folder.resolve("never")).doesNotExist();
    }

    @ParameterizedTest
    @Tag("release")
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ctx.engine.askThreadsToStop()                                                                              | 3
            dev.proofload.jmeter.RunBinding.current().refuse(new dev.proofload.settings.BadInputException('too late')) | 2
            """)
    void aFaultIsHealedAfterAStopOrBadInput(String script, int exitStatus) throws Exception {
        Engine.Outcome run = Engine.run(plan("""
                load: {threadCount: 1, rampUpPeriod: 0, duration: 120}
                steps:
                  - think: 20ms
                  - groovy: if (new File(props['proofload.workingFolder'], 'down').exists()) %s
                faults: [{at: 0s, for: 1h, run: touch down, heal: mv down healed}]
                """.formatted(script)), RunOutput.WORKING_FOLDER + "=" + folder);

        run.assertExit(exitStatus);
        assertThat(folder.resolve("healed")).exists();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            {name: a, at: 1s, for: 3s, run: x}, {name: a, at: 2s, run: x} | "a" overlaps itself
            {at: 1s, for: 3s, every: 2s, run: x}                          | "fault 1" overlaps itself
            {at: 8s, run: x}                                              | the measured load ends after 8 s
            {at: 1s, every: 4s, times: 3, run: x}                         | is due at 9 s
            {at: 0s, every: 1ms, run: x}                                  | over 1000 faults
            {at: 1s, network: refuse}                                     | Give "for"
            {at: 1s, run: "kill ${pid}"}                                  | ${pid} is not defined
            {at: "${url}", run: x}                                        | expected a time
            {at: 1s, run: "echo 'open"}                                   | cannot run echo 'open
            """)
    void aScheduleThatCannotBeUsedIsRefusedBeforeAnyLoad(String faults, String complaint) throws Exception {
        Engine.Outcome run =
                Engine.run(plan("load: {duration: 10, warmUp: 2}\nsteps: [get: /503]\nfaults: [" + faults + "]"));

        assertThat(run.assertExit(2).findings()).contains(complaint);
        assertThat(server.requests()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {at: 1s}                            | does not say what happens
            {run: x}                            | does not say when
            {at: 1s, run: x, network: reset}    | has both
            {at: 1s, network: reset, heal: x}   | ends by itself
            {at: 1s, for: 1s, network: flaky}   | found "flaky"
            {at: 10, run: x}                    | such as 10s
            {at: 1s, run: x, times: 2}          | needs "every"
            {at: 1s, run: x, hael: x}           | heal
            """)
    void aFaultThatCannotBeReadIsRefusedWithItsLine(String fault, String complaint) throws IOException {
        Files.writeString(folder.resolve("more.yaml"), "faults:\n  - " + fault);

        assertThatThrownBy(() -> FaultsFile.read(folder, "more.yaml"))
                .hasMessageContaining("more.yaml:2:")
                .hasMessageContaining(complaint);
    }

    private boolean meetsOutage() {
        boolean down = isDown();
        if (down) {
            Uncheck.run(() -> Files.writeString(folder.resolve("met"), ""));
        }
        return down;
    }

    private boolean isDown() {
        return Files.exists(folder.resolve("down"));
    }

    /** The user goes on until a heal has ended, and for some steps more, so that nothing depends on the machine's speed. */
    private Engine.Outcome run(String path, String fault, String... properties) throws Exception {
        Path out = folder.resolve("out");
        AtomicInteger stepsSinceHeal = new AtomicInteger();
        server.page("/over", 200, exchange -> {
            Path log = out.resolve(FaultLog.FILE);
            boolean healed = Files.exists(log)
                    && Pattern.compile("\"heal\".* ended")
                            .matcher(Files.readString(log))
                            .find();
            return "{\"next\": \"" + (healed && stepsSinceHeal.incrementAndGet() > 110 ? "stop" : "go") + "\"}";
        });
        Path plan = plan("""
                load: {threadCount: 1, rampUpPeriod: 0, loops: 1, onError: continue}
                steps:
                  - until: ${next} == stop
                    max: 6000
                    steps:
                      - think: 20ms
                      - {get: /over, keep: {next: $.next}}
                      - transaction: Visit
                        steps:
                          - {get: %s, expect: {text: ok}}
                faults: [%s]
                """.formatted(path, fault));
        return Engine.run(
                plan,
                Stream.concat(
                                Stream.of(
                                        "proofload.smoke=true",
                                        "proofload.out=" + out,
                                        RunOutput.WORKING_FOLDER + "=" + folder),
                                Stream.of(properties))
                        .toArray(String[]::new));
    }

    private Path plan(String rest) throws IOException {
        return Files.writeString(
                folder.resolve("plan.yaml"),
                "proofload: 1\nparameters: {next: go, url: '" + url + "'}\nhttp: {base: '${url}'}\n" + rest);
    }
}
