package dev.proofload.report;

import dev.proofload.results.Numbers;
import dev.proofload.results.Printable;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.sections.Block;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.verdict.Judge;
import dev.proofload.verdict.Summary;
import dev.proofload.verdict.Verdict;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Writes a summary's files into a run's folder, and an index of several runs. */
public final class Reports {
    private Reports() {}

    /** The summary comes last and appears whole, so that where it exists the other files do too. */
    public static void write(Summary summary, RunFolder folder) throws IOException {
        write(RunPage.of(summary), folder);
        write(folder.junit(), JunitXml.render(summary));
        Path partial = folder.path().resolve("summary.part");
        write(partial, SummaryJson.render(summary));
        Files.move(partial, folder.summary(), StandardCopyOption.ATOMIC_MOVE);
    }

    /** Loads the renderers' classes, which takes as long as reading a million samples, so do it beside that. */
    public static void preload() {
        try {
            Summary empty =
                    Judge.judge(new RunInfo("", "", 0, false, "", "", List.of(), Map.of(), Map.of()), new Aggregate());
            HtmlReport.render(RunPage.of(empty));
            SummaryJson.render(empty);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static void writeIndex(Path file, long passed, Block.Table runs) throws IOException {
        int all = runs.rows().size();
        Verdict verdict = passed == all ? Verdict.PASS : Verdict.FAIL;
        write(
                file,
                HtmlReport.render(new ReportPage(
                        verdict.toString(),
                        verdict.toString().toUpperCase(Locale.ROOT),
                        Numbers.counted(all, "run"),
                        List.of(
                                passed == all
                                        ? "Every plan passed."
                                        : passed + " of " + Numbers.counted(all, "plan") + " passed."),
                        List.of(),
                        List.of(new ReportPage.Chapter("Runs", List.of(runs))))));
    }

    static void write(ReportPage page, RunFolder folder) throws IOException {
        write(folder.html(), HtmlReport.render(page));
        write(folder.markdown(), MarkdownReport.render(page));
    }

    private static void write(Path file, String text) throws IOException {
        Files.write(file, Printable.of(text).getBytes(StandardCharsets.UTF_8));
    }
}
