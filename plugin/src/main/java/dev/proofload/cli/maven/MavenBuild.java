package dev.proofload.cli.maven;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.cli.Columns;
import dev.proofload.cli.launch.MavenFiles;
import dev.proofload.cli.run.GivenParameters;
import dev.proofload.cli.run.RunOutcome;
import dev.proofload.jmeter.binding.RemoteStartGuard;
import dev.proofload.plan.PlanFormats;
import dev.proofload.process.Home;
import dev.proofload.report.Reports;
import dev.proofload.results.Numbers;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Encoding;
import dev.proofload.settings.yaml.YamlReader;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * The runs of one Maven project in one build, from the goal that prepares them to the goal that judges them. Only runs that
 * this build started count, so no earlier summary can stand in for one. For one thread.
 */
public final class MavenBuild implements AutoCloseable {
    private static final Pattern YAML_PLAN = Pattern.compile("(?m)^proofload *:");

    private final Path target;
    private final Path results;
    private final Map<String, String> userProperties;
    private Optional<ShippedPlans> shipped = Optional.empty();
    private Optional<MavenFiles> mavenFiles = Optional.empty();
    private List<Path> homes = List.of();

    /** @param userProperties every {@code -D} */
    public MavenBuild(Path target, Path results, Map<String, String> userProperties) {
        this.target = target;
        this.results = results;
        this.userProperties = userProperties;
    }

    /** Runs the plans of Proofload's own build, and returns whether any of those named is left to jmeter-maven-plugin. */
    public boolean runShipped(Home home, Set<String> forJMeterPlugin) {
        ShippedPlans plans = new ShippedPlans(home, results, userProperties);
        shipped = Optional.of(plans);
        plans.run(forJMeterPlugin);
        return !plans.prepared().isEmpty();
    }

    /**
     * Makes the JMeter that jmeter-maven-plugin has configured ready for this build's plans.
     *
     * @param workingFolder what a path in a parameter is relative to
     */
    public void prepare(Path workingFolder, List<Path> libraries) throws IOException {
        List<JMeterPluginHome> unused = JMeterPluginHome.listedIn(config()).stream()
                .filter(JMeterPluginHome::isUnused)
                .toList();
        if (unused.isEmpty()) {
            throw new BadInputException("jmeter-maven-plugin has configured no JMeter in this build. Its configure goal"
                    + " must come before Proofload's prepare goal, and its jmeter goal after it.");
        }
        mavenFiles.ifPresent(MavenFiles::delete);
        mavenFiles = Optional.of(MavenFiles.create(given(workingFolder)));
        for (JMeterPluginHome home : unused) {
            home.prepare(mavenFiles.get(), libraries);
        }
        homes = unused.stream().map(JMeterPluginHome::root).toList();
        // The configure goal points this at JMeter's bin, which would mislead the plugins of later modules.
        System.setProperty("user.dir", Path.of("").toAbsolutePath().toString());
        // The jmeter goal copies the plans here and runs what it finds, even one that the project no longer has.
        FileUtils.deleteDirectory(target.resolve("jmeter/testFiles").toFile());
    }

    /** Puts each YAML plan in this folder, as a {@code .jmx}, where the jmeter goal will run it. Call after {@link #prepare}. */
    public void addYamlPlans(Path folder) throws IOException {
        if (shipped.isPresent() || !Files.isDirectory(folder)) {
            return;
        }
        List<Path> files;
        try (Stream<Path> all = Files.walk(folder)) {
            files = all.filter(YamlReader::isYaml)
                    .filter(Files::isRegularFile)
                    .sorted()
                    .toList();
        }
        for (Path file : files) {
            // Steps to include and schemas are YAML too.
            if (YAML_PLAN.matcher(Encoding.OF_PLANS.read(file)).find()) {
                Path jmx = Path.of(FilenameUtils.removeExtension(file.toString()) + ".jmx");
                Path copy = target.resolve("jmeter/testFiles").resolve(folder.relativize(jmx));
                if (Files.exists(jmx) || Files.exists(copy)) {
                    throw new BadInputException(
                            file + " has the name of another plan beside it. Rename or remove one of them.");
                }
                PlanFormats.write(copy, PlanFormats.jmxOf(file));
            }
        }
    }

    /** Prints the table of verdicts, and returns why the build must fail, if it must. */
    public Optional<String> judge(PrintStream console) throws IOException {
        if (shipped.isEmpty() && mavenFiles.isEmpty()) {
            return Optional.of("There is no run to judge. Proofload's prepare goal must run in the same build, before"
                    + " jmeter-maven-plugin's jmeter goal.");
        }
        List<MavenFiles.Started> started =
                mavenFiles.isPresent() ? mavenFiles.get().started() : List.of();
        List<RunOutcome> outcomes = outcomes(started);
        print(outcomes, console);
        int plansRun = JMeterPluginHome.listedIn(config()).stream()
                .filter(home -> homes.contains(home.root()))
                .mapToInt(JMeterPluginHome::plansRun)
                .sum();
        List<String> problems = new ArrayList<>();
        outcomes.stream()
                .filter(outcome -> !outcome.passed())
                .forEach(outcome -> problems.add(outcome.plan() + ": " + outcome.verdict()));
        int unjudged = Math.max(0, plansRun - started.size());
        if (unjudged > 0) {
            problems.add(Numbers.counted(unjudged, "plan") + " never started");
        }
        if (problems.isEmpty()) {
            return outcomes.isEmpty()
                    ? Optional.of("No plan ran, so there is no verdict. jmeter-maven-plugin's jmeter goal runs the .jmx"
                            + " files in its testFilesDirectory, src/test/jmeter by default.")
                    : Optional.empty();
        }
        boolean silent = unjudged > 0
                || outcomes.stream().anyMatch(outcome -> outcome.summary().isMissingNode());
        return Optional.of("Not every plan passed (" + String.join(", ", problems) + ")."
                + (silent && !homes.isEmpty()
                        ? " A run left no verdict; JMeter's logs are in " + target.resolve("jmeter/logs") + "."
                        : ""));
    }

    private MavenFiles.Given given(Path workingFolder) {
        if (shipped.isPresent()) {
            return new MavenFiles.Given(
                    workingFolder.toString(),
                    results.toString(),
                    Map.of(),
                    shipped.get().prepared());
        }
        Map<String, String> typed = new TreeMap<>(userProperties);
        String out = Objects.requireNonNullElse(typed.remove("proofload.out"), "");
        List<Path> files = Stream.of(StringUtils.split(typed.getOrDefault("proofload.properties", ""), ','))
                .map(workingFolder::resolve)
                .toList();
        Map<String, String> parameters =
                GivenParameters.of(typed, files, Map.of()).merged(List.of());
        if (parameters.containsKey(RemoteStartGuard.ENGINES)) {
            throw new BadInputException("Parameter " + RemoteStartGuard.ENGINES + ": jmeter-maven-plugin cannot split a"
                    + " run among Proofload's engines. Use \"proofload run PLAN --engines HOST:PORT,...\".");
        }
        Path base = out.isEmpty() ? results : workingFolder.resolve(out);
        return new MavenFiles.Given(workingFolder.toString(), base.toString(), parameters, Map.of());
    }

    private List<RunOutcome> outcomes(List<MavenFiles.Started> started) {
        // A plan that was prepared counts even if its JMeter never came.
        Stream<MavenFiles.Started> expected = shipped.stream()
                .flatMap(plans -> plans.prepared().entrySet().stream())
                .map(plan -> new MavenFiles.Started(
                        plan.getKey(), Objects.requireNonNull(plan.getValue().get("proofload.out"))));
        // jmeter-maven-plugin fails the build itself when JMeter ends with another status than 0.
        Stream<RunOutcome> forked = Stream.concat(started.stream(), expected)
                .distinct()
                .map(run -> RunOutcome.of(run.plan(), 0, new RunFolder(Path.of(run.folder()))));
        return Stream.concat(shipped.stream().flatMap(plans -> plans.outcomes().stream()), forked)
                .sorted(Comparator.comparing(RunOutcome::plan))
                .toList();
    }

    private void print(List<RunOutcome> outcomes, PrintStream console) throws IOException {
        if (outcomes.isEmpty()) {
            return;
        }
        Columns table = new Columns("Plan", "Verdict", "Samples", "Errors", "Report");
        for (RunOutcome outcome : outcomes) {
            JsonNode total = outcome.summary().path("total");
            Path report = outcome.folder().html();
            table.add(
                    outcome.plan(),
                    outcome.verdict(),
                    total.path("count").asText(),
                    total.path("errors").asText(),
                    (Files.exists(report) ? report : outcome.folder().path()).toString());
        }
        Path index = Files.createDirectories(results).resolve("index.html");
        Reports.writeIndex(
                index, outcomes.stream().filter(RunOutcome::passed).count(), RunOutcome.table(outcomes, results));
        console.printf("%n%s%nAll reports: %s%n", table, index);
    }

    private Path config() {
        return target.resolve("config.json");
    }

    /** Stops the demos, and deletes the parameters. */
    @Override
    public void close() {
        shipped.ifPresent(ShippedPlans::close);
        mavenFiles.ifPresent(MavenFiles::delete);
        shipped = Optional.empty();
        mavenFiles = Optional.empty();
    }
}
