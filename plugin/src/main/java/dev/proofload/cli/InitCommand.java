package dev.proofload.cli;

import com.google.common.io.Resources;
import dev.proofload.cli.run.RepeatCommand;
import dev.proofload.plan.PlanFormats;
import dev.proofload.plan.yaml.PlanSchema;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Parsers;
import dev.proofload.settings.yaml.YamlReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "init",
        description =
                "Writes a commented YAML plan to start from, and beside it the schema by which an editor completes it.")
final class InitCommand implements Runnable {
    private static final String SCHEMA = "schema";
    private static final List<String> KINDS = List.of("vaadin", "http", "mqtt", "grpc", SCHEMA);

    @Parameters(
            index = "0",
            paramLabel = "KIND",
            description = "vaadin, http, mqtt or grpc. With schema, only the schema is written.")
    String kind = "";

    @Option(
            names = {"-o", "--out"},
            paramLabel = "PLAN.yaml",
            description = "The plan to write. By default plan.yaml.")
    Path out = Path.of("plan.yaml");

    @Override
    public void run() {
        String chosen = Parsers.oneOf(KINDS).apply(kind);
        if (chosen.equals(SCHEMA)) {
            PlanFormats.write(out.resolveSibling(PlanSchema.FILE), PlanSchema.text());
            System.out.println("Wrote " + out.resolveSibling(PlanSchema.FILE) + ".");
            return;
        }
        String starter = "starters/" + chosen + ".yaml";
        if (!YamlReader.isYaml(out)) {
            throw Parsers.unexpected(out.toString(), "a name that ends in .yaml")
                    .at("--out");
        }
        if (Files.exists(out)) {
            throw new BadInputException(out + " exists, and is never overwritten. Name another file with -o.");
        }
        try {
            PlanFormats.write(
                    out,
                    "# yaml-language-server: $schema=" + PlanSchema.FILE + "\n"
                            + Resources.toString(
                                    Resources.getResource(InitCommand.class, starter), StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        PlanFormats.write(out.resolveSibling(PlanSchema.FILE), PlanSchema.text());
        System.out.println("Wrote " + out + ", and " + PlanSchema.FILE
                + " for your editor. Edit the plan, then try it with one user:");
        System.out.println("  proofload run " + RepeatCommand.quote(out.toString()) + " --debug");
    }
}
