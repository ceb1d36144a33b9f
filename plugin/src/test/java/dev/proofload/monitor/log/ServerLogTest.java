package dev.proofload.monitor.log;

import static dev.proofload.testing.Plans.get;
import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.users;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.results.measures.Measures;
import dev.proofload.run.recorder.Meters;
import dev.proofload.settings.Encoding;
import dev.proofload.settings.Secrets;
import dev.proofload.testing.Engine;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.function.Failable;
import org.apache.commons.lang3.function.FailableRunnable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ServerLogTest {
    private static final String TRACE =
            "java.lang.IllegalStateException: Zoë's password=open-sesame\r\n\tat shop.Cart.add(Cart.java:7)\r\n";

    private final Meters meters = new Meters(new Secrets());
    private final LogTally tally = new LogTally(meters, new Secrets());
    private Path log;

    @BeforeEach
    void writeOldLines(@TempDir Path folder) throws IOException {
        log = Files.writeString(folder.resolve("app.log"), "started\n" + TRACE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"%s", "command:cat '%s'", "command:tail -n 100 -f '%s'"})
    void newExceptionsFailAnyPlanAndAreGroupedAndMasked(String source) throws Exception {
        Engine.Outcome run = run(() -> append(TRACE + TRACE), "serverLog=" + source.formatted(log));

        assertThat(run.verdict()).as(run.console()).isEqualTo("fail");
        assertThat(run.findingCodes()).contains("server-exceptions");
        assertThat(run.summary().at("/serverLog/exceptions").asInt()).isEqualTo(2);
        assertThat(run.summary().at("/serverLog/lines").asInt()).isEqualTo(4);
        assertThat(run.summary().at("/serverLog/groups")).hasSize(1);
        assertThat(run.folder().path().resolve("report.md"))
                .content()
                .contains("Cart.java:7")
                .doesNotContain("open-sesame");
    }

    @ParameterizedTest
    @CsvSource({"0, '', pass", "1, serverLog.exceptions <= 1, pass", "2, serverLog.exceptions <= 1, fail"})
    void oldOnesNeverCountAndALimitAllowsSome(int exceptions, String limit, String verdict) throws Exception {
        Engine.Outcome run =
                run(() -> append("served\n" + TRACE.repeat(exceptions)), "serverLog=" + log, "limits=" + limit);

        assertThat(run.verdict()).as(run.console()).isEqualTo(verdict);
    }

    @ParameterizedTest
    @CsvSource({
        "no-such.log, there is no file",
        "command:echo denied; exit 3, 'status 3, after: denied'",
        "wide, Name its encoding"
    })
    void aLogThatCannotBeReadStopsTheRun(String source, String reason) throws Exception {
        Files.writeString(log, "started\n", StandardCharsets.UTF_16LE);

        Engine.Outcome run = run(() -> {}, "serverLog=" + (source.equals("wide") ? log : source));

        assertThat(run.assertExit(2).console()).contains("serverLog", reason);
    }

    @ParameterizedTest
    @ValueSource(strings = {"%s", "command:cat '%s'", "command:echo; while test -f '%s'; do sleep 0.1; done"})
    void aLogThatIsLostProvesNothing(String source) throws Exception {
        Engine.Outcome run = run(() -> Files.delete(log), "serverLog=" + source.formatted(log));

        assertThat(run.verdict()).as(run.console()).isEqualTo("inconclusive");
        assertThat(run.findingCodes()).contains("server-log-unreadable");
    }

    @Test
    void aFileIsFollowedThroughRenamingAndEmptying() throws IOException {
        try (LogFile file = new LogFile(log, Encoding.UTF_8, tally)) {
            file.start();
            append(TRACE);
            Path old = Files.move(log, log.resolveSibling("app.log.1"));
            file.poll();
            Files.writeString(old, TRACE, APPEND);
            append(TRACE);
            file.poll();
            Files.writeString(log, "emptied, and longer than it was before\n" + TRACE);
            file.poll();
            Files.writeString(log, TRACE.strip());
            file.poll();
            file.finish();
        }

        assertThat(measures().counter(LogTally.EXCEPTIONS)).isEqualTo(5);
    }

    @ParameterizedTest
    @CsvSource({
        "UTF-8, true, ''",
        "UTF-16LE, true, ''",
        "UTF-16BE, true, ''",
        "UTF-32LE, true, ''",
        "windows-1252, false, windows-1252"
    })
    void aCharacterMayBeCutInAnyEncoding(String charset, boolean marked, String named) throws IOException {
        Files.write(log, ((marked ? "\uFEFF" : "") + TRACE).getBytes(charset));
        try (LogFile file = new LogFile(log, new Encoding(named), tally)) {
            file.start();
            for (byte each : TRACE.getBytes(charset)) {
                Files.write(log, new byte[] {each}, APPEND);
                file.poll();
            }
        }

        Measures measures = measures();
        assertThat(measures.counter(LogTally.EXCEPTIONS)).isEqualTo(1);
        assertThat(measures.examples(LogTally.GROUP + 0).get(0).text()).contains("Zoë");
    }

    @Test
    void groupsAreBoundedAndAllAreCounted() {
        for (int line = 0; line < 500; line++) {
            TRACE.replace(":7", ":" + line).lines().forEach(tally::line);
        }

        Measures measures = measures();
        assertThat(measures.counter(LogTally.EXCEPTIONS)).isEqualTo(500);
        assertThat(measures.names(LogTally.GROUP)).hasSize(LogTally.MOST_GROUPS);
    }

    private Measures measures() {
        Measures measures = new Measures();
        tally.finish();
        meters.drainInto(measures);
        return measures;
    }

    private void append(String text) throws IOException {
        Files.writeString(log, text, CREATE, APPEND);
    }

    private static Engine.Outcome run(FailableRunnable<IOException> onRequest, String... settings) throws Exception {
        Engine.boot();
        try (WebServer server = new WebServer()) {
            String url = server.page(
                    "/",
                    exchange -> {
                        Failable.run(onRequest);
                        return 200;
                    },
                    exchange -> "ok");
            return Engine.run(
                    plan(users(get("Page", url))),
                    ArrayUtils.addAll(
                            settings, "threadCount=1", "loops=1", "proofload.smoke=true", "password=open-sesame"));
        }
    }
}
