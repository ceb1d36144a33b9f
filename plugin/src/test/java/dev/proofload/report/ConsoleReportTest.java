package dev.proofload.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.mqtt.accounting.Accounting;
import dev.proofload.mqtt.accounting.Counts;
import dev.proofload.results.ErrorKind;
import dev.proofload.results.Example;
import dev.proofload.results.Finding;
import dev.proofload.results.Role;
import dev.proofload.results.intervals.Interval;
import dev.proofload.results.intervals.LoadStep;
import dev.proofload.results.measures.Gauge;
import dev.proofload.results.measures.RunOutline.Node;
import dev.proofload.results.measures.Tally;
import dev.proofload.results.sections.Block;
import dev.proofload.testing.Runs;
import dev.proofload.testing.StrictJson;
import dev.proofload.verdict.Breakpoint;
import dev.proofload.verdict.Summary;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the console says, and with it the page, which {@code report.md} stands for. */
class ConsoleReportTest {
    private static Tally work() {
        return Runs.successes(new Tally(), Role.SAMPLER, "Work", 10, 5);
    }

    private static Tally counting(Map<String, Integer> counters) {
        Tally tally = work();
        counters.forEach(tally.measures()::count);
        return tally;
    }

    /** The users of each second are given in hundredths. */
    private static Summary load(int seconds, IntUnaryOperator hundredths) {
        return Runs.judge(IntStream.range(0, seconds)
                .mapToObj(second -> Runs.second(second, 1, counting(Map.of("mqtt.published", 10))))
                .map(one -> new Interval(
                        one.atMillis(),
                        one.active(),
                        hundredths.applyAsInt((int) (one.atMillis() - Runs.START) / 1000) * 10L,
                        false,
                        null,
                        one.tally()))
                .toList());
    }

    private static String page(Summary summary) {
        return MarkdownReport.render(RunPage.of(summary));
    }

    static Stream<Named<Summary>> flatRuns() {
        Random random = new Random(1);
        return Stream.of(
                Named.of("all at once", load(10, second -> second == 0 ? 246 : 500)),
                Named.of("the usual ramp-up", load(60, second -> Math.min(2000, 146 + second * 200))),
                Named.of("three users", load(10, second -> Math.min(300, 100 + second * 27))),
                Named.of("arrivals", load(300, second -> second == 280 ? 900 : 200 + random.nextInt(500))),
                Named.of("a late stall", load(300, second -> second > 280 ? (second - 280) % 4 * 2000 + 200 : 200)));
    }

    @ParameterizedTest
    @MethodSource("flatRuns")
    void aRunAtOneLoadHasNoLevelsButInItsSummary(Summary flat) throws IOException {
        assertThat(List.of(ConsoleReport.render(flat), page(flat)))
                .allSatisfy(text -> assertThat(text).doesNotContain("Capacity", "by level", "by phase", "2.46"));
        assertThat(StrictJson.parse(SummaryJson.render(flat)).at("/capacity/levels"))
                .isNotEmpty();
    }

    @Test
    void aRampShowsEachWholeNumberOfUsersOnce() {
        Summary ramp = load(60, second -> 100 + second / 12 * 100 + (second % 12 == 11 && second < 50 ? 46 : 0));

        String table =
                ConsoleReport.render(ramp).split("by level \\(ms\\)\n")[1].split("\n\n")[0];
        assertThat(table.lines().skip(1).map(line -> line.strip().split(" +")[0]))
                .containsExactly("1", "2", "3", "4", "5");
        assertThat(page(ramp)).contains("## Capacity");
    }

    @Test
    void stepsStandInTheJourneysOrderUnderTheirTransactions() {
        Tally tally = Runs.successes(work(), Role.TRANSACTION, "Buy", 1, 5);
        Runs.successes(tally, Role.SAMPLER, "Add", 1, 5);
        Node work = new Node(Role.SAMPLER, "Work", List.of(), List.of());
        Node add = new Node(Role.SAMPLER, "Add", List.of(), List.of());
        tally.outline().addJourney(List.of(work, new Node(Role.TRANSACTION, "Buy", List.of(), List.of(work, add))));
        Summary summary = Runs.judge(tally);

        assertThat(ConsoleReport.render(summary))
                .containsSubsequence(
                        "\n  Work    sampler",
                        "\n  Buy     transaction",
                        "\n    Work  as above",
                        "\n    Add   sampler");
        assertThat(page(summary)).containsSubsequence("| Work", "| Buy", "| · Work", "| · Add");
    }

    private static List<String> subjects(Summary summary) {
        return RunOverview.of(summary, true).limits().stream()
                .map(Overview.LimitGauge::subject)
                .toList();
    }

    @Test
    void aLimitThatIsNotAboutTheWholeRunSaysSo() {
        Tally searched = counting(Map.of(Breakpoint.SEARCHED, 1));
        searched.measures().read(Breakpoint.HELD, Gauge.of(6));
        Interval one = Runs.second(0, 6, searched);
        Summary search = Runs.judge(
                List.of(new Interval(
                        one.atMillis(), one.active(), one.userMillis(), false, new LoadStep("Users", 1, 6), searched)),
                "p95 < 1s");
        Summary allowed =
                Runs.judge(Runs.failures(work(), Role.SAMPLER, "Work", 1, ErrorKind.STATUS), "Work: errors < 50%");

        assertThat(RunOverview.of(search, true).reason()).isEqualTo("Every limit held at 6 users.");
        assertThat(subjects(search)).contains("p95 time at 6 users");
        assertThat(subjects(allowed)).containsExactly("Work: errors", "errors that no other limit allows");
        assertThat(subjects(Runs.judge(work(), "p95 < 1s"))).containsExactly("p95 time", "errors");
    }

    @Test
    void aColumnWithNothingInItIsLeftOut() {
        Block table = new Block.Table("T", List.of("Group", "Planned", "Done"), List.of(List.of("Users", "", 9)));

        assertThat(new ReportPage.Chapter("Load", List.of(table)).blocks())
                .containsExactly(new Block.Table("T", List.of("Group", "Done"), List.of(List.of("Users", 9))));
    }

    @Test
    void groupsOfErrorsThatGetNoExampleAreCounted() {
        Tally tally = work();
        IntStream.rangeClosed(1, 12)
                .forEach(step ->
                        Runs.failures(tally, Role.SAMPLER, "Step " + (char) ('@' + step), step, ErrorKind.STATUS));
        Summary summary = Runs.judge(tally);

        assertThat(ConsoleReport.render(summary))
                .contains("Not shown here: 9 more groups with 72 errors: 12 in \"Step L\" (status), ", "and 4 others.");
        assertThat(ErrorBlocks.of(summary).toString()).contains("2 more groups with 23 errors");
    }

    @Test
    void aLongExampleAndManyFindingsOfOneCodeSayThatTheyAreCut() {
        Tally tally = work();
        tally.label(Role.SAMPLER, "Work").failed(1, ErrorKind.STATUS, () -> new Example(0, "line\n".repeat(30)));
        IntStream.range(0, 5).forEach(user -> tally.report(Finding.note("alike", "User " + user + ".")));
        assertThat(ConsoleReport.render(Runs.judge(tally)))
                .contains("... and 5 more lines")
                .doesNotContain("There were more", "Not shown");

        tally.report(Finding.note("alike", "User 5."));
        assertThat(ConsoleReport.render(Runs.judge(tally)))
                .contains("User 4. (There were more with this code than these 5.)")
                .doesNotContain("User 5.");
    }

    @Test
    void noCountOfZeroStandsBesideTheCountThatFailsTheRun() {
        Tally tally = counting(Map.of(
                "atomicity.writes",
                0,
                "atomicity.acknowledged",
                100,
                "atomicity.checked",
                100,
                "atomicity.lost",
                93,
                Counts.PUBLISHED,
                100,
                Counts.RECEIVED,
                100,
                Counts.SENT_WITH + Accounting.PAYLOAD,
                100));
        tally.measures().read(Counts.DRAIN_SECONDS, Gauge.of(0));
        Summary summary = Runs.judge(tally);

        assertThat(Tables.headlines(summary))
                .containsExactly(
                        "Atomicity: 100 of 100 writes checked: 93 lost.",
                        "MQTT messages: 100 messages published and 100 received: the broker made every expected"
                                + " delivery, known by a stamp in the payload.");
        assertThat(Tables.scope(summary)).isEqualTo("10 samples in 1 s.");
        assertThat(Tables.scope(Runs.judge(work()))).isEqualTo("10 samples in 1 s, 0 errors.");
    }

    @Test
    void oneOfAnythingIsSingular() {
        Summary summary = Runs.judge(
                counting(Map.of("sse.streams", 1, "sse.events", 1, "websocket.opened", 1, "websocket.sent", 1)));

        assertThat(Tables.headlines(summary))
                .containsExactly("WebSockets: 1 opened, 1 message sent.", "Server-sent events: 1 stream, 1 event.");
    }
}
