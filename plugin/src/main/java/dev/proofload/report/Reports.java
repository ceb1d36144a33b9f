package dev.proofload.report;

import dev.proofload.results.RunFolder;
import dev.proofload.verdict.Summary;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Writes a summary's files into a run's folder. */
public final class Reports {
    private Reports() {}

    /** The summary comes last and appears whole, so that where it exists the other files do too. */
    public static void write(Summary summary, RunFolder folder) throws IOException {
        write(folder.html(), HtmlReport.render(summary));
        write(folder.markdown(), MarkdownReport.render(summary));
        write(folder.junit(), JunitXml.render(summary));
        Path partial = folder.path().resolve("summary.part");
        write(partial, SummaryJson.render(summary));
        Files.move(partial, folder.summary(), StandardCopyOption.ATOMIC_MOVE);
    }

    private static void write(Path file, String text) throws IOException {
        Files.write(file, text.getBytes(StandardCharsets.UTF_8));
    }
}
