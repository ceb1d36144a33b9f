package dev.proofload.cli.launch;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.proofload.cli.run.GivenParameters;
import dev.proofload.cli.run.LaunchParameters;
import dev.proofload.jmeter.binding.RunOutput;
import dev.proofload.plan.PlanFile;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.settings.BadInputException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * How a Maven build and the JMeters that jmeter-maven-plugin forks tell each other of parameters and of runs. That plugin
 * has no way in but files, so these are in a temporary folder that only its owner can read, and that ends with the build.
 */
public record MavenFiles(Path folder) {
    /** The JMeter property that names the folder. */
    public static final String PROPERTY = "proofload.handover";

    private static final ObjectMapper JSON = new ObjectMapper();

    /**
     * What a build gives its plans.
     *
     * @param results the folder under which each run gets its own
     * @param parameters for every plan, as the user gave them
     * @param prepared all the properties of those plans, by name, that the build has prepared itself
     */
    public record Given(
            String workingFolder,
            String results,
            Map<String, String> parameters,
            Map<String, Map<String, String>> prepared) {}

    /** A run that JMeter began, and that may have left no verdict in its folder. */
    public record Started(String plan, String folder) {}

    public static MavenFiles create(Given given) throws IOException {
        MavenFiles mavenFiles = new MavenFiles(Files.createTempDirectory("proofload-maven-"));
        Stream.of(mavenFiles.folder, mavenFiles.givenFile(), mavenFiles.userProperties(), mavenFiles.startedFile())
                .forEach(path -> path.toFile().deleteOnExit());
        JSON.writeValue(mavenFiles.givenFile().toFile(), given);
        Files.createFile(mavenFiles.startedFile());
        Properties properties = new Properties();
        properties.putAll(given.parameters());
        properties.values().removeIf(""::equals);
        try (OutputStream out = Files.newOutputStream(mavenFiles.userProperties())) {
            properties.store(out, null);
        }
        return mavenFiles;
    }

    /** Empty also for a build that has ended, whose JMeter somebody starts again. */
    static Optional<MavenFiles> named(@Nullable String folder) {
        return Optional.ofNullable(folder).map(Path::of).filter(Files::exists).map(MavenFiles::new);
    }

    /** The parameters again, for the settings that JMeter reads as it starts, before any plugin can set them. */
    public Path userProperties() {
        return folder.resolve("user.properties");
    }

    public List<Started> started() throws IOException {
        return Files.readAllLines(startedFile()).stream()
                .map(line -> Uncheck.get(() -> JSON.readValue(line, Started.class)))
                .toList();
    }

    public void delete() {
        FileUtils.deleteQuietly(folder.toFile());
    }

    /** Gives the plan its folder first, so that a parameter that is refused is reported there. */
    void apply(PlanFile plan, Map<String, String> environment, BiConsumer<String, String> properties) {
        try {
            Given given = JSON.readValue(givenFile().toFile(), Given.class);
            Map<String, String> prepared = given.prepared().getOrDefault(plan.name(), Map.of());
            String out = prepared.containsKey("proofload.out")
                    ? prepared.get("proofload.out")
                    : RunFolder.createUnder(Path.of(given.results()), plan.name())
                            .path()
                            .toString();
            Files.write(
                    startedFile(),
                    List.of(JSON.writeValueAsString(new Started(plan.name(), out))),
                    StandardOpenOption.APPEND);
            properties.accept("proofload.out", out);
            properties.accept(RunOutput.WORKING_FOLDER, given.workingFolder());
            if (prepared.isEmpty()) {
                new LaunchParameters(plan, Path.of(given.workingFolder()))
                        .checked(
                                GivenParameters.of(given.parameters(), List.of(), environment),
                                name -> !name.equals("proofload.out"),
                                System.out)
                        .forEach(properties);
            }
            prepared.forEach(properties);
        } catch (IOException e) {
            throw new BadInputException("Cannot prepare the run of " + plan.name() + " for Maven: " + e, e);
        }
    }

    private Path givenFile() {
        return folder.resolve("given.json");
    }

    private Path startedFile() {
        return folder.resolve("started.jsonl");
    }
}
