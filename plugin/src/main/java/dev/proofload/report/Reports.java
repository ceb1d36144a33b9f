package dev.proofload.report;

import dev.proofload.results.Aggregate;
import dev.proofload.results.Block;
import dev.proofload.results.Numbers;
import dev.proofload.results.Printable;
import dev.proofload.results.RunFolder;
import dev.proofload.results.RunInfo;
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

    public static void writeIndex(Path file, boolean allPassed, Block.Table runs) throws IOException {
        Verdict verdict = allPassed ? Verdict.PASS : Verdict.FAIL;
        write(
                file,
                HtmlReport.render(new Page(
                        verdict.toString(),
                        verdict.toString().toUpperCase(Locale.ROOT),
                        Numbers.counted(runs.rows().size(), "run"),
                        List.of(allPassed ? "Every plan passed." : "Not every plan passed."),
                        List.of(),
                        List.of(new Page.Chapter("Runs", List.of(runs))))));
    }

    static void write(Page page, RunFolder folder) throws IOException {
        write(folder.html(), HtmlReport.render(page));
        write(folder.markdown(), MarkdownReport.render(page));
    }

    private static void write(Path file, String text) throws IOException {
        Files.write(file, Printable.of(text).getBytes(StandardCharsets.UTF_8));
    }
}
