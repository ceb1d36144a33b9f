package dev.proofload.cli.run;

import dev.proofload.cli.demo.DemoCatalog;
import dev.proofload.cli.demo.DemoPool;
import dev.proofload.cli.demo.RunningDemo;
import dev.proofload.fork.JMeterLauncher;
import dev.proofload.plan.DebugRun;
import dev.proofload.plan.PlanCheck;
import dev.proofload.plan.PlanFile;
import dev.proofload.settings.BadInputException;
import dev.proofload.verdict.Limits;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** A request that has passed every check that can be made without starting anything. */
public final class PreparedPlan {
    /** How a request carries {@code --demo}. The plan is not given it. */
    public static final String ONLY_DEMO = "proofload.onlyDemo";

    private final RunRequest request;
    private final PlanFile plan;
    private final DemoCatalog catalog;
    private final Optional<DemoCatalog.PlanEntry> entry;
    private final Map<String, String> given;
    private final Map<String, String> demoSettings = new HashMap<>();
    private final List<String> unread = new ArrayList<>();
    private final ParameterValues values;
    private final boolean usesDemo;
    private final Predicate<String> takes;

    /** @throws BadInputException for a plan, parameter, file or limit that cannot be used */
    public PreparedPlan(RunRequest request, JMeterLauncher jmeter) {
        this.request = request;
        Plans plans = new Plans(jmeter.home());
        plan = plans.find(request.plan());
        boolean shipped = plans.isShipped(plan);
        catalog = DemoCatalog.of(jmeter.home());
        entry = shipped ? catalog.plan(plan.name()) : Optional.empty();
        Set<String> settings = entry.map(
                        known -> catalog.demo(known.demo()).settings().keySet())
                .orElse(Set.of());

        ParameterNames names =
                new ParameterNames(plan, settings, jmeter.install().propertyNames());
        values = new ParameterValues(plan, shipped, Path.of(""));
        names.readFaultsFile(request.parameters(), Path.of(""));
        given = request.parameters().merged(names.parameters());
        usesDemo = entry.isPresent() && entry.get().address().stream().noneMatch(this::isGiven);
        if (given.remove(ONLY_DEMO) != null && !usesDemo) {
            throw new BadInputException("--demo: " + whyNoDemo());
        }
        takes = name -> settings.contains(name) ? usesDemo || names.planReads(name) : names.isRead(name);
        given.replaceAll((name, value) -> {
            try {
                names.refuseNearMiss(name);
                if (settings.contains(name) && !usesDemo && !names.planReads(name)) {
                    throw new BadInputException(
                            "this is a setting of the demo, which is not started when a target's address is given.");
                }
                return value.isEmpty() ? value : values.checked(name, value);
            } catch (BadInputException e) {
                throw e.at(request.parameters().sourceOf(name));
            }
        });
        request.limits().forEach(Limits::parse);
        EngineSettings.check(given, usesDemo);
        if (usesDemo) {
            Map<String, String> wanted = new HashMap<>(entry.orElseThrow().settings());
            given.keySet().stream().filter(this::isGiven).forEach(name -> wanted.put(name, given.get(name)));
            demoSettings.putAll(catalog.settings(entry.orElseThrow().demo(), wanted));
        }
        if (shipped || !ParameterNames.hasOurElements(plan)) {
            // A dotted name is likely to be a setting of JMeter or of a plugin.
            request.parameters().commandLine().keySet().stream()
                    .filter(name -> !name.contains(".") && !names.isRead(name))
                    .forEach(unread::add);
        }
    }

    public PlanFile plan() {
        return plan;
    }

    /** Whether the plan, JMeter or the demo that will run reads this parameter. */
    public boolean takes(String name) {
        return takes.test(name);
    }

    /** The parameters as the user gave them, checked, with paths made absolute. */
    public Map<String, String> given() {
        return given;
    }

    /** Apart from the other checks, so that the GUI can still open the plan to put it right. */
    public PreparedPlan requireDataFiles() {
        values.checkDataFiles(given);
        return this;
    }

    /** What a run needs beyond what the GUI does. */
    public PreparedPlan requireRunnable() {
        requireDataFiles();
        PlanCheck.requireVariables(plan.path(), given);
        return this;
    }

    /** Starts the demo, if this plan runs against it, and returns JMeter's properties. */
    public Map<String, String> start(DemoPool demos, Path logFolder, PrintStream console) {
        unread.forEach(name ->
                console.println("Note: nothing in " + plan.name() + " seems to read the parameter " + name + "."));
        Map<String, String> properties = new TreeMap<>();
        if (usesDemo) {
            DemoCatalog.PlanEntry known = entry.orElseThrow();
            RunningDemo demo = demos.get(known.demo(), demoSettings, logFolder);
            properties.putAll(demo.parameters());
            properties.putAll(demo.fill(known.parameters()));
            properties.put("proofload.demo", demo.name());
            console.printf(
                    "The target is the %s demo at %s. To test your own system, name it with -J%s.%n",
                    demo.name(), String.join(", ", demo.addresses()), String.join(", -J", known.address()));
        }
        if (request.smoke()) {
            properties.putAll(catalog.smoke());
            entry.ifPresent(known -> properties.putAll(known.smoke()));
            properties.put("proofload.smoke", "true");
        }
        if (Boolean.parseBoolean(given.get(DebugRun.PROPERTY))) {
            properties.putAll(DebugRun.PARAMETERS);
        }
        properties.putAll(given);
        // As in JMeter, a parameter given with no value is unset.
        properties.values().removeIf(String::isEmpty);
        request.limits()
                .forEach(limit -> properties.merge("proofload.limits", limit, (some, more) -> some + ";" + more));
        return properties;
    }

    private String whyNoDemo() {
        return entry.flatMap(
                        known -> known.address().stream().filter(this::isGiven).findFirst())
                .map(name -> "another target is given too ("
                        + request.parameters().sourceOf(name) + "). Leave one of them out.")
                .orElse("only a shipped plan has a demo, and " + plan.path()
                        + " is your own. Start one with `proofload demo NAME`, and give the plan its address.");
    }

    private boolean isGiven(String name) {
        return !given.getOrDefault(name, "").isEmpty();
    }
}
