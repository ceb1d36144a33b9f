package dev.proofload.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.results.Aggregate;
import dev.proofload.results.ErrorKind;
import dev.proofload.results.Role;
import dev.proofload.results.RunFolder;
import dev.proofload.results.Tally;
import dev.proofload.testing.Runs;
import dev.proofload.testing.StrictJson;
import dev.proofload.verdict.Judge;
import dev.proofload.verdict.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
    void thePageOfADayLongRunStaysUnderFiveMegabytes() throws IOException {
        Aggregate day = new Aggregate();
        for (int second = 0; second < 86_400; second += 10) {
            day.add(Runs.second(
                    second, 50, Runs.successes(new Tally(), Role.SAMPLER, "Page " + second % 5000, 2, second % 977)));
        }

        assertThat(Files.size(write(Judge.judge(Runs.info(), day)).html())).isLessThan(5_000_000);
    }

    @Test
    void eachRunGetsItsOwnFolderAndLatestLeadsToTheNewest() throws IOException {
        RunFolder first = RunFolder.createUnder(path, "my plan");
        RunFolder second = RunFolder.createUnder(path, "my plan");

        assertThat(second).isNotEqualTo(first);
        assertThat(path.resolve("latest").toRealPath()).isEqualTo(second.path().toRealPath());
    }
}
