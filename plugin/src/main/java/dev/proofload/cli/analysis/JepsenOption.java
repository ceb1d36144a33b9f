package dev.proofload.cli.analysis;

import dev.proofload.invariants.history.HistorySource;
import dev.proofload.invariants.history.JepsenExport;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.settings.BadInputException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --jepsen} of {@code report}. */
final class JepsenOption {
    @Option(
            names = "--jepsen",
            paramLabel = "DIR",
            description = "Exports the history of each invariant there, as Jepsen's JSON records in NAME.json.")
    @Nullable
    Path folder;

    void export(Optional<RunFolder> run) {
        Path to = folder;
        if (to == null) {
            return;
        }
        try {
            List<Path> files = run.isPresent() ? run.get().filesNamed(HistorySource.FILE) : List.of();
            if (files.isEmpty()) {
                throw new BadInputException("--jepsen needs the folder of one run that has a history, which is a run"
                        + " of a plan with invariants.");
            }
            Files.createDirectories(to);
            JepsenExport.write(HistorySource.of(files), invariant -> {
                Path file = to.resolve(invariant + ".json");
                OutputStream stream = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW);
                System.out.println("Jepsen history: " + file.toAbsolutePath().normalize());
                return stream;
            });
        } catch (FileAlreadyExistsException e) {
            throw new BadInputException(
                    e.getFile() + " exists, and is never overwritten. Give --jepsen another folder.", e);
        } catch (IOException e) {
            throw new BadInputException("Cannot export the history to " + to + " (" + e + ").", e);
        }
    }
}
