package dev.proofload.cli.maven;

import dev.proofload.cli.demo.DemoCatalog;
import dev.proofload.cli.run.GivenParameters;
import dev.proofload.cli.run.PlanRunner;
import dev.proofload.cli.run.Plans;
import dev.proofload.cli.run.RunOutcome;
import dev.proofload.cli.run.RunRequest;
import dev.proofload.fork.JMeterLauncher;
import dev.proofload.jmeter.binding.RemoteStartGuard;
import dev.proofload.process.Home;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.settings.BadInputException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * The runs of Proofload's own {@code mvn verify}: one plan in full, or each shipped plan briefly against its demo. It works
 * inside Maven's JVM, so a {@code -D} for its own runs is in no file and no command line. For one thread, which it lends others.
 */
public final class ShippedPlans implements AutoCloseable {
    /** Properties that steer the build and are not meant for a plan. */
    private static final Pattern FOR_MAVEN = Pattern.compile(
            "plan|test|groups|excludedGroups|skip\\w*|demos\\.built|(maven|surefire|style|aether)\\..*");

    private static final String METRICS_PORT = "prometheus.port";

    /** A brief run also waits, so one more than the cores keeps them busy. Each takes the memory of two JVMs. */
    private static final int AT_ONCE = Math.min(4, Runtime.getRuntime().availableProcessors() + 1);

    private final Map<String, String> given;
    private final Path results;
    private final String chosen;
    private final String out;
    private final JMeterLauncher jmeter;
    private final RunRequest request;
    private final List<RunOutcome> outcomes = new CopyOnWriteArrayList<>();
    private final Map<String, Map<String, String>> prepared = new ConcurrentHashMap<>();
    private final List<PlanRunner> keptOpen = new CopyOnWriteArrayList<>();

    public ShippedPlans(Home home, Path results, Map<String, String> userProperties) {
        this.results = results;
        given = new TreeMap<>(userProperties);
        chosen = given.getOrDefault("plan", "");
        out = take("out");
        String jmeterHome = take("jmeterHome");
        jmeter = JMeterLauncher.of(
                home, jmeterHome.isEmpty() ? null : Path.of(jmeterHome), takePaths("lib"), take("heap"));
        boolean smoke = Boolean.parseBoolean(take("smoke")) || chosen.isEmpty();
        List<String> limits =
                Stream.of(take("limits")).filter(text -> !text.isBlank()).toList();
        List<Path> files = takePaths("properties");
        given.keySet().removeIf(FOR_MAVEN.asMatchPredicate());
        request = new RunRequest(chosen, GivenParameters.of(given, files, System.getenv()), limits, smoke);
    }

    /**
     * Runs the plans, except those left to jmeter-maven-plugin, whose demos then run until this is closed. None is left to
     * it when the build asks for what only our own runner can do.
     */
    public void run(Set<String> forJMeterPlugin) {
        Map<String, String> parameters = request.parameters().merged(List.of(METRICS_PORT));
        boolean onEngines = parameters.containsKey(RemoteStartGuard.ENGINES);
        if (!chosen.isEmpty()) {
            PrintStream console = System.out;
            try (PlanRunner runner = new PlanRunner(jmeter, console)) {
                run(runner, request, console);
            }
            return;
        }
        boolean ownRunnerOnly = onEngines || !jmeter.equals(JMeterLauncher.of(jmeter.home(), null, List.of(), ""));
        Set<String> leftOut = ownRunnerOnly ? Set.of() : forJMeterPlugin;
        // Engines, and a port, serve one run at a time.
        boolean inTurn = onEngines || parameters.containsKey(METRICS_PORT);
        ExecutorService threads = Executors.newFixedThreadPool(inTurn ? 1 : AT_ONCE);
        try {
            CompletableFuture.allOf(byDemo(leftOut).stream()
                            .map(plans -> CompletableFuture.runAsync(
                                    () -> runInBackground(plans, leftOut.containsAll(plans), inTurn), threads))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof BadInputException bad ? bad : e;
        } finally {
            threads.shutdown();
        }
    }

    List<RunOutcome> outcomes() {
        return outcomes;
    }

    /** The properties of each plan that is left to jmeter-maven-plugin. */
    Map<String, Map<String, String>> prepared() {
        return prepared;
    }

    /** The plans that can share one start of a demo. What takes longest comes first. */
    private Collection<List<String>> byDemo(Set<String> leftOut) {
        DemoCatalog catalog = DemoCatalog.of(jmeter.home());
        return new Plans(jmeter.home())
                .names().stream()
                        .collect(Collectors.groupingBy(plan -> List.of(
                                leftOut.contains(plan), catalog.plan(plan).map(DemoCatalog.PlanEntry::demo))))
                        .values()
                        .stream()
                        .sorted(Comparator.comparing((List<String> plans) -> -plans.size())
                                .thenComparing(plans -> plans.get(0)))
                        .toList();
    }

    /** Shows the console when these plans are done, so that it is not mixed with the others'. */
    private void runInBackground(List<String> plans, boolean onlyPrepare, boolean alone) {
        try {
            Path file = Files.createTempFile("proofload-console-", ".txt");
            try (PrintStream console =
                    new PrintStream(new FileOutputStream(file.toFile(), true), true, StandardCharsets.UTF_8)) {
                PlanRunner runner = new PlanRunner(jmeter.inBackground(file), console);
                keptOpen.add(runner);
                for (String plan : plans) {
                    RunRequest one = new RunRequest(plan, request.parameters(), request.limits(), request.smoke());
                    if (onlyPrepare) {
                        prepared.put(plan, runner.prepareInto(folderFor(plan), one));
                    } else {
                        run(runner, alone ? one : one.with(METRICS_PORT, "0"), console);
                    }
                }
                if (!onlyPrepare) {
                    runner.close();
                }
            } finally {
                System.out.print(new String(Files.readAllBytes(file), StandardCharsets.UTF_8));
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void run(PlanRunner runner, RunRequest one, PrintStream console) {
        console.printf("%nRunning %s%s%n", one.plan(), one.smoke() ? " briefly" : "");
        outcomes.add(
                out.isEmpty()
                        ? runner.runUnder(results, one)
                        : runner.runInto(Path.of(out, chosen.isEmpty() ? one.plan() : ""), one));
    }

    private RunFolder folderFor(String plan) throws IOException {
        return out.isEmpty() ? RunFolder.createUnder(results, plan) : new RunFolder(Path.of(out, plan));
    }

    private String take(String option) {
        return Objects.requireNonNullElse(given.remove("proofload." + option), "");
    }

    private List<Path> takePaths(String option) {
        return Stream.of(StringUtils.split(take(option), ',')).map(Path::of).toList();
    }

    @Override
    public void close() {
        keptOpen.forEach(PlanRunner::close);
    }
}
