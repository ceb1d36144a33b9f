package dev.proofload.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.proofload.results.Finding;
import dev.proofload.results.Span;
import dev.proofload.results.intervals.Interval;
import dev.proofload.results.measures.Tally;
import dev.proofload.results.storage.IntervalFile;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.settings.Encoding;
import dev.proofload.testing.Runs;
import dev.proofload.verdict.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SeveralRunsTest {
    private static final long DAY = 86_400_000;

    @TempDir
    Path folder;

    /** Ten seconds at ten samples a second. */
    private static List<String> run(long afterMillis) {
        List<String> rows = new ArrayList<>();
        for (int row = 0; row < 100; row++) {
            rows.add((Runs.START + afterMillis + row * 100) + ",100,Open,true,1");
        }
        return rows;
    }

    private static Path write(Path file, List<List<String>> parts) throws IOException {
        List<String> lines = new ArrayList<>(List.of("timeStamp,elapsed,label,success,allThreads"));
        parts.forEach(lines::addAll);
        return Files.write(file, lines);
    }

    private static Summary judge(Duration warmUp, Duration longestPause, Path... files) {
        return JtlFilesTest.judge(new StoredResults(List.of(files), warmUp, "", Encoding.UTF_8, longestPause));
    }

    @Property(seed = "52", tries = 25)
    void runsFarApartHaveTheirOwnThroughputInAnyOrder(
            @ForAll @Size(min = 1, max = 3) List<@IntRange(min = 361, max = 10_000_000) Integer> gaps,
            @ForAll long seed)
            throws IOException {
        List<String> rows = run(0);
        long start = 0;
        for (int seconds : gaps) {
            start += 10_000 + seconds * 1000L;
            rows.addAll(run(start));
        }
        Collections.shuffle(rows, new Random(seed));
        Path file = write(Files.createTempFile("runs", ".jtl"), List.of(rows));
        Summary summary = JtlFilesTest.judge(StoredResults.of(file));
        Files.delete(file);

        assertThat(summary.total().count() / summary.seconds()).isEqualTo(10);
        assertThat(summary.findings())
                .filteredOn(finding -> finding.code().equals("several-runs"))
                .singleElement()
                .matches(finding -> finding.message().contains(gaps.size() + 1 + " runs"));
    }

    @Test
    void separateFilesAreLaidEndToEndAndTheEarliestHasTheWarmUp() throws IOException {
        Summary summary = judge(
                Duration.ofSeconds(5),
                StoredResults.LONGEST_PAUSE,
                write(folder.resolve("later"), List.of(run(DAY))),
                write(folder.resolve("earlier"), List.of(run(0))));
        assertThat(summary.seconds()).isEqualTo(15);
        assertThat(summary.total().count()).isEqualTo(151);
    }

    @Test
    void foldersOfRunsFarApartAreLaidEndToEnd() throws IOException {
        Path earlier = Path.of("src/test/resources/format-1/run");
        RunFolder later = new RunFolder(folder);
        Files.copy(new RunFolder(earlier).runInfo(), later.runInfo());
        try (IntervalFile file = new IntervalFile(later.intervals())) {
            for (int second = 0; second < 10; second++) {
                long at = Runs.START + 1000 * DAY + second * 1000L;
                file.append(new Interval(at, new Span(at, at + 1000), 1000, false, null, new Tally()));
            }
        }
        assertThat(judge(Duration.ZERO, StoredResults.LONGEST_PAUSE, earlier, folder)
                        .seconds())
                .isCloseTo(JtlFilesTest.judge(StoredResults.of(earlier)).seconds() + 10, within(1e-6));
    }

    @Test
    void aGapThatLaterRowsFillIsNone() throws IOException {
        List<String> slow = List.of((Runs.START + 10_000) + ",590000,Export,true,1");
        Summary summary =
                JtlFilesTest.judge(StoredResults.of(write(folder.resolve("a"), List.of(run(0), run(600_000), slow))));
        assertThat(summary.seconds()).isEqualTo(610);
        assertThat(summary.findings()).extracting(Finding::code).doesNotContain("several-runs", "long-pauses");
    }

    @Test
    void aShorterGapCountsWithANoteUntilTheUserSaysOtherwise() throws IOException {
        Path file = write(folder.resolve("a"), List.of(run(0), run(70_000)));
        Summary paused = JtlFilesTest.judge(StoredResults.of(file));
        assertThat(paused.seconds()).isEqualTo(80);
        assertThat(paused.findings())
                .anyMatch(finding -> finding.code().equals("long-pauses")
                        && finding.message().contains("60 s of the 80 s"));
        assertThat(judge(Duration.ZERO, Duration.ofSeconds(30), file).seconds()).isEqualTo(20);
    }
}
