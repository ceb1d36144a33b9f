package dev.proofload.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.results.ErrorKind;
import dev.proofload.results.Example;
import dev.proofload.results.Finding;
import dev.proofload.results.LabelCap;
import dev.proofload.results.Role;
import dev.proofload.results.Span;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.intervals.Interval;
import dev.proofload.results.measures.FailedExchange;
import dev.proofload.results.measures.Outcomes;
import dev.proofload.results.measures.Tally;
import dev.proofload.results.sections.Block;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.testing.Runs;
import dev.proofload.testing.StrictJson;
import dev.proofload.verdict.Judge;
import dev.proofload.verdict.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

class ReportsTest {
    private static final String MARKUP = "<script>alert(1)</script> | \"a\" & *b* \u001b[2J]]>";

    @TempDir
    Path path;

    private RunFolder write(Summary summary) throws IOException {
        RunFolder folder = new RunFolder(path);
        Reports.write(summary, folder);
        return folder;
    }

    private static Summary failedWithMarkup() {
        Tally tally = Runs.successes(new Tally(), Role.SAMPLER, "Open", 3, 1.25);
        return Runs.judge(
                Runs.failures(tally, Role.SAMPLER, MARKUP, 1, ErrorKind.STATUS), "p95 < 1s", "Gone: count > 0");
    }

    @Test
    void aLabelFullOfMarkupStaysTextEverywhere() throws IOException {
        RunFolder folder = write(failedWithMarkup());

        var page = Jsoup.parse(folder.html().toFile(), "UTF-8");
        assertThat(page.select("td").eachText()).anyMatch(cell -> cell.startsWith("<script>alert(1)</script>"));
        assertThat(page.select("script")).noneMatch(script -> script.data().contains("alert(1)"));
        assertThat(Files.readString(folder.markdown())).contains("| \\<script\\>alert(1)\\</script\\> \\| ");
        assertThat(ConsoleReport.render(failedWithMarkup())).doesNotContain("\u001b");
    }

    @Test
    void junitTellsABrokenLimitFromOneThatCouldNotBeJudged() throws Exception {
        Element suite = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(write(failedWithMarkup()).junit().toFile())
                .getDocumentElement();

        assertThat(Stream.of("tests", "failures", "errors").map(suite::getAttribute))
                .containsExactly("5", "1", "1");
    }

    @Test
    void theSummaryKeepsFractionsAndNeverShowsWhatWasNotMeasuredAsZero() throws IOException {
        JsonNode summary = StrictJson.read(write(failedWithMarkup()).summary());

        assertThat(summary.path("format").asInt()).isEqualTo(1);
        assertThat(summary.at("/labels/Open/p50").asDouble()).isEqualTo(1.25);
        assertThat(summary.at("/total/ok/count").asInt()).isEqualTo(3);
        assertThat(summary.path("labels").path(MARKUP).at("/ok/p95").isNull()).isTrue();
    }

    @Test
    void thePageOfADayLongRunWithTheMostLabelsStaysUnderFiveMegabytes() throws IOException {
        Aggregate day = new Aggregate();
        Random random = new Random(1);
        Example example = new Example(0, "<".repeat(9000));
        FailedExchange exchange = new FailedExchange(0, "<".repeat(9000), "\"".repeat(9000), false);
        Tally all = new Tally();
        for (int label = 0; label < LabelCap.MOST_LABELS; label++) {
            Outcomes outcomes = all.label(Role.SAMPLER, "A page with quite a long name, number " + label);
            random.doubles(7).forEach(share -> outcomes.succeeded(Math.round(Math.pow(10, 2 + 4 * share))));
            ErrorKind kind = ErrorKind.values()[label % ErrorKind.values().length];
            outcomes.failed(random.nextInt(1_000_000), kind, () -> example);
            outcomes.illustrate(kind, exchange);
        }
        // Often enough to fill every bucket of every chart.
        for (int second = 0; second < 86_400; second += 128) {
            Tally few = Runs.successes(
                    new Tally(), Role.SAMPLER, all.labels(Role.SAMPLER).firstKey(), 2, 1.234);
            long from = Runs.START + second * 1000L;
            day.add(new Interval(
                    from, new Span(from, from + 128_000), 6_400_000, false, null, second % 2048 == 0 ? all : few));
        }
        Path page = write(Judge.judge(Runs.info(), day)).html();

        assertThat(Jsoup.parse(page.toFile()).select("tr[data-charts]")).hasSize(LabelCap.MOST_LABELS);
        assertThat(Files.size(page)).isBetween(2_000_000L, 5_000_000L);
    }

    @Test
    void theFirstScreenHoldsEachLimitAgainstWhatWasMeasuredAndGivesOneReason() throws IOException {
        Tally tally = Runs.successes(new Tally(), Role.SAMPLER, "Open", 200, 40);
        tally.outline().addTarget("https://shop.test");
        var page = Jsoup.parse(write(Runs.judge(tally, "mean < 1s", "Open: p95 <= 20ms"))
                .html()
                .toFile());

        assertThat(page.select(".reason").text()).startsWith("The limit \"Open: p95 <= 20ms\" is broken");
        assertThat(page.select(".facts div").eachText())
                .containsExactly(
                        "Target https://shop.test", "Date 15 Jan 2027 08:00:00 UTC", "Load 1 user", "Duration 1 s");
        assertThat(page.select("#figures dd").eachText()).hasSize(5).anyMatch(text -> text.startsWith("200/s"));
        assertThat(page.select("#limits tbody tr").eachText())
                .containsExactly(
                        "Open: p95 time 40 ms ≤ 20 ms broken", "mean time 40 ms < 1,000 ms held", "errors 0 0 held");
        assertThat(page.select("h2").eachText()).containsExactly("Steps", "Method");
        assertThat(page.select("#findings")).isEmpty();
    }

    @Test
    void theReasonIsAFindingsOpeningAndQuickFailuresDoNotFlatterTheKeyFigures() throws IOException {
        Tally tally = Runs.successes(new Tally(), Role.SAMPLER, "Open", 2, 40);
        Runs.failures(tally, Role.SAMPLER, "Open", 8, ErrorKind.STATUS);
        tally.report(Finding.fail("write-lost", "3 writes were lost. For example:\nWrite 7"));
        var page = Jsoup.parse(write(Runs.judge(tally)).html().toFile());

        assertThat(page.select(".reason").text()).isEqualTo("3 writes were lost. write-lost");
        assertThat(page.select("#findings pre").text()).isEqualTo("Write 7");
        assertThat(page.select("#figures dd").eachText()).contains("1 ms 40 ms for successes alone");
    }

    @Test
    void aRunThatIsStillGoingHasNoVerdict() throws IOException {
        var page = Jsoup.parse(LivePage.html(Runs.judge(new Tally(), "p95 < 1s"), false));

        assertThat(page.select("main").text())
                .contains("RUNNING", "Waiting for the first samples", "not measured yet")
                .doesNotContainIgnoringCase("inconclusive")
                .doesNotContain("no-samples");
    }

    @Test
    void aSmallTimelineHasATextForm() {
        Block.Lanes lanes = new Block.Lanes(
                "Key 7",
                List.of(
                        new Block.Bar("ann", 1000, 1010, "write 1", Block.Tone.GOOD),
                        new Block.Bar("bo", 1005, Double.NaN, "write 2", Block.Tone.DOUBTFUL),
                        new Block.Bar("ann", 1020, 1031, "read 0", Block.Tone.BAD)));

        assertThat(new LanesLayout(lanes).text()).isEqualTo("""
                ann |===========                     | write 1 (0 to 10 ms)
                ann |                    ============| read 0 (20 to 31 ms)
                bo  |     ==========================>| write 2 (from 5 ms)
                """);
    }

    @Test
    void eachRunGetsItsOwnFolderAndLatestLeadsToTheNewest() throws IOException {
        RunFolder first = RunFolder.createUnder(path, "my plan");
        RunFolder second = RunFolder.createUnder(path, "my plan");

        assertThat(second).isNotEqualTo(first);
        assertThat(path.resolve("latest").toRealPath()).isEqualTo(second.path().toRealPath());
    }
}
