package dev.proofload.cli;

import dev.proofload.cli.run.RepeatCommand;
import dev.proofload.plan.PlanFormats;
import dev.proofload.plan.yaml.Essence;
import dev.proofload.settings.BadInputException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;

/** The {@code .jmx} that JMeter's window edits in place of a YAML plan. It stands beside the plan, so that paths mean the same. */
final class GuiCopy implements AutoCloseable {
    private final Path plan;
    private final Path copy;
    private final PrintStream console;

    GuiCopy(Path plan, PrintStream console) {
        this.plan = plan;
        this.console = console;
        copy = Path.of(FilenameUtils.removeExtension(plan.toString()) + ".gui.jmx");
        if (Files.exists(copy) && isEdited()) {
            throw new BadInputException(
                    copy + " differs from the plan, and may hold your edits. " + howToKeep() + " Or delete it.");
        }
        PlanFormats.write(copy, PlanFormats.read(plan));
        console.println("JMeter's window edits a copy of the plan, " + copy + ". " + howToKeep());
    }

    Path path() {
        return copy;
    }

    @Override
    public void close() {
        if (Files.exists(copy) && isEdited()) {
            console.println(copy + " differs from " + plan.getFileName() + ", and is kept. " + howToKeep());
        } else {
            FileUtils.deleteQuietly(copy.toFile());
        }
    }

    private boolean isEdited() {
        return !Essence.ofTree(PlanFormats.read(copy)).equals(Essence.ofTree(PlanFormats.read(plan)));
    }

    private String howToKeep() {
        return "To keep what you saved there, run: proofload convert " + RepeatCommand.quote(copy.toString()) + " -o "
                + RepeatCommand.quote(plan.toString())
                + " --force (this drops the plan's comments, and writes out what it includes).";
    }
}
