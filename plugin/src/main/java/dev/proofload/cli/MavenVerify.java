package dev.proofload.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.cli.process.Home;
import dev.proofload.cli.run.PlanRunner;
import dev.proofload.cli.run.Plans;
import dev.proofload.cli.run.RunOutcome;
import dev.proofload.report.Reports;
import dev.proofload.settings.BadInputException;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * What {@code mvn verify} runs, inside Maven's JVM, so that a {@code -D} is written to no file and no command line.
 * exec-maven-plugin fills the constructor's parameters by their names.
 */
public final class MavenVerify implements Runnable {
    /** Properties that steer the build and are not meant for a plan. */
    private static final Pattern FOR_MAVEN = Pattern.compile(
            "plan|test|groups|excludedGroups|skip\\w*|demos\\.built|(maven|surefire|style|aether)\\..*");

    private final Map<String, String> given = new TreeMap<>();
    private final Path target;
    private final Home home;

    public MavenVerify(Properties projectProperties, Properties userProperties) {
        userProperties.stringPropertyNames().forEach(name -> given.put(name, userProperties.getProperty(name)));
        String module = projectProperties.getProperty("testplans.folder");
        target = Path.of(module, "target");
        home = new Home(target.resolve("proofload"), Path.of(module, "plans"));
    }

    @Override
    public void run() {
        String chosen = given.get("plan");
        List<String> plans = chosen == null ? new Plans(home).names() : List.of(chosen);
        String out = take("out");
        PlanOptions options = options(chosen == null);

        List<RunOutcome> outcomes = new ArrayList<>();
        PrintStream console = System.out;
        try (PlanRunner runner = new PlanRunner(options.launcher(home), console)) {
            for (String plan : plans) {
                System.out.printf("%nRunning %s%s%n", plan, options.smoke ? " briefly" : "");
                outcomes.add(
                        out.isEmpty()
                                ? runner.runUnder(target.resolve("results"), options.request(plan))
                                : runner.runInto(Path.of(out, chosen == null ? plan : ""), options.request(plan)));
            }
        } catch (BadInputException e) {
            throw new BuildFailure(String.valueOf(e.getMessage()));
        } finally {
            print(outcomes);
        }
        List<String> problems = outcomes.stream()
                .filter(outcome -> !outcome.passed())
                .map(outcome -> outcome.plan() + ": " + outcome.verdict())
                .toList();
        if (outcomes.isEmpty() || !problems.isEmpty()) {
            throw new BuildFailure(
                    outcomes.isEmpty()
                            ? "There is no plan in " + home.plans()
                            : "Not every plan passed (" + String.join(", ", problems) + ").");
        }
    }

    private PlanOptions options(boolean smoke) {
        PlanOptions options = new PlanOptions();
        options.smoke = Boolean.parseBoolean(take("smoke")) || smoke;
        options.heap = take("heap");
        options.files = takePaths("properties");
        options.libraries = takePaths("lib");
        options.limits =
                Stream.of(take("limits")).filter(limits -> !limits.isBlank()).toList();
        String jmeterHome = take("jmeterHome");
        options.jmeterHome = jmeterHome.isEmpty() ? null : Path.of(jmeterHome);
        given.keySet().removeIf(FOR_MAVEN.asMatchPredicate());
        options.parameters = given;
        return options;
    }

    private String take(String option) {
        return Objects.requireNonNullElse(given.remove("proofload." + option), "");
    }

    private List<Path> takePaths(String option) {
        return Stream.of(StringUtils.split(take(option), ',')).map(Path::of).toList();
    }

    private void print(List<RunOutcome> outcomes) {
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
        if (!outcomes.isEmpty()) {
            Path index = target.resolve("results/index.html");
            try {
                Path folder = Files.createDirectories(target.resolve("results"));
                Reports.writeIndex(
                        index, outcomes.stream().allMatch(RunOutcome::passed), RunOutcome.table(outcomes, folder));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            System.out.printf("%n%s%nAll reports: %s%n", table, index);
        }
    }

    /** Has no stack trace, which Maven would print between the verdicts and the end of the build. */
    private static final class BuildFailure extends RuntimeException {
        private static final long serialVersionUID = 1L;

        BuildFailure(String message) {
            super(message, null, false, false);
        }
    }
}
