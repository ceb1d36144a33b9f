package dev.proofload.cli.analysis;

import dev.proofload.cli.run.PlanRunner;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.settings.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.lang3.function.FailableRunnable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --out} of the commands that write a report without being one run. */
final class OutFolder {
    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Where the report goes. By default a new folder, which proofload-results/latest leads to.")
    @Nullable
    Path path;

    RunFolder create(String name) {
        try {
            if (path == null) {
                return RunFolder.createUnder(PlanRunner.DEFAULT_RESULTS, name);
            }
            RunFolder folder = new RunFolder(Files.createDirectories(path));
            if (folder.holdsRun()) {
                throw new BadInputException(
                        folder.path() + " holds earlier results, which are never overwritten. Name another folder.");
            }
            return folder;
        } catch (IOException e) {
            throw new BadInputException("Cannot make a folder for the report (" + e + "). Name another with --out.", e);
        }
    }

    /** Writes a report into the folder, and says where it is. */
    static void writeReport(RunFolder folder, FailableRunnable<IOException> writing) {
        try {
            writing.run();
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write the report into " + folder.path() + ": " + e.getMessage(), e);
        }
        System.out.println("Report: " + folder.html());
    }
}
