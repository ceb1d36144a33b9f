package dev.proofload.cli.run;

import dev.proofload.plan.PlanFile;
import dev.proofload.process.Home;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.NearMiss;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FilenameUtils;

/** Finds a plan by its name among the shipped ones, or by its path. */
public record Plans(Home home) {

    public List<String> names() {
        return Home.filesIn(home.plans(), ".jmx").stream()
                .map(file -> FilenameUtils.getBaseName(file.toString()))
                .toList();
    }

    public PlanFile find(String nameOrPath) {
        if (names().contains(nameOrPath)) {
            return new PlanFile(shippedFile(nameOrPath));
        }
        Path file = Path.of(nameOrPath).toAbsolutePath();
        if (Files.isRegularFile(file)) {
            return new PlanFile(file);
        }
        throw new BadInputException("There is no shipped plan \"" + nameOrPath + "\" and no file " + file + "."
                + NearMiss.suggestion(FilenameUtils.getBaseName(nameOrPath), names())
                + " `proofload plans` lists the shipped plans.");
    }

    /** A copy of a shipped plan is the user's own, even under the same name. */
    public boolean isShipped(PlanFile plan) {
        try {
            return names().contains(plan.name()) && Files.isSameFile(plan.path(), shippedFile(plan.name()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path shippedFile(String name) {
        return home.plans().resolve(name + ".jmx");
    }
}
