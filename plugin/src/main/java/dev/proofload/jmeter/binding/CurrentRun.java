package dev.proofload.jmeter.binding;

import dev.proofload.concurrent.Daemons;
import dev.proofload.jmeter.samples.XmlResults;
import dev.proofload.results.Metric;
import dev.proofload.results.Numbers;
import dev.proofload.results.RunInfo;
import dev.proofload.run.EngineGroup;
import dev.proofload.run.Run;
import dev.proofload.run.Share;
import dev.proofload.settings.BadInputException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.io.FilenameUtils;
import org.apache.jmeter.JMeter;
import org.apache.jmeter.engine.StandardJMeterEngine;
import org.apache.jmeter.services.FileServer;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterVariables;
import org.apache.jmeter.util.JMeterUtils;

/**
 * Ties a {@link Run} to JMeter's life cycle. The first {@code testStarted} makes it, a variable carries it to every
 * user, and the first {@code testEnded} ends it. Elements get all this by implementing {@link RunElement}.
 */
public final class CurrentRun {
    private static final String VARIABLE = "proofload.run";
    private static final Set<String> BUILT_IN_VARIABLES = Set.of("START.MS", "START.YMD", "START.HMS", "TESTSTART.MS");

    /** Only so that a run which JMeter abandoned, as it does when a {@code testStarted} throws, is closed by the next. */
    private static final AtomicReference<Run> LATEST = new AtomicReference<>();

    /** An engine's JMeter serves one run, and knows its engine group before it has the plan. */
    private static volatile Optional<EngineGroup> engineGroup = Optional.empty();

    private CurrentRun() {}

    /** Makes this JVM's run one engine's part of a larger one. */
    public static void join(EngineGroup engines) {
        engineGroup = Optional.of(engines);
    }

    /** For an element that is asked about its users before any run has been made. */
    public static Share share() {
        return engineGroup.map(EngineGroup::share).orElse(Share.WHOLE);
    }

    /**
     * The run of a controller, which has no users and is handed its engines' intervals. The caller stops them when it is stopping,
     * and ends it, also on Ctrl-C. Call once the plan's variables are set.
     */
    public static Run startController() {
        Run run = newRun(() -> {});
        RunOutput.of(run).openWithoutSamples();
        return run;
    }

    /** The run of the calling thread, which is a user's or the engine's. */
    public static Run current() {
        return find().orElseThrow(() -> new IllegalStateException("this thread is not part of a run"));
    }

    /** For a problem that no later sample can get past. Call on a user's thread. */
    public static void refuseAndEndUser(BadInputException problem) {
        current().refuse(problem);
        JMeterContextService.getContext().getThread().stop();
    }

    public static String version() {
        return Objects.requireNonNullElse(CurrentRun.class.getPackage().getImplementationVersion(), "development");
    }

    static Run start() {
        return find().orElseGet(CurrentRun::create);
    }

    static Optional<Run> find() {
        JMeterVariables variables = JMeterContextService.getContext().getVariables();
        return variables != null && variables.getObject(VARIABLE) instanceof Run run
                ? Optional.of(run)
                : Optional.empty();
    }

    private static Run newRun(Runnable stopEngine) {
        XmlResults.register();
        JMeterVariables variables = JMeterContextService.getContext().getVariables();
        Map<String, String> parameters = new TreeMap<>();
        variables.entrySet().forEach(variable -> {
            if (variable.getValue() instanceof String value && !BUILT_IN_VARIABLES.contains(variable.getKey())) {
                parameters.put(variable.getKey(), value);
            }
        });
        RunInfo info = new RunInfo(
                engineGroup
                        .map(EngineGroup::runId)
                        .orElseGet(() -> UUID.randomUUID().toString().substring(0, 8)),
                JMeterUtils.getPropDefault("proofload.plan", planName()),
                System.currentTimeMillis(),
                JMeterUtils.getPropDefault("proofload.smoke", false),
                JMeterUtils.getPropDefault("proofload.demo", ""),
                JMeterUtils.getPropDefault("proofload.command", ""),
                List.of(),
                parameters,
                environment());
        return Run.start(info, RunSecrets.gather(parameters), stopEngine, engineGroup);
    }

    private static Run create() {
        Run run = newRun(StandardJMeterEngine::stopEngine);
        Run abandoned = LATEST.getAndSet(run);
        if (abandoned != null) {
            abandoned.interrupt();
        }
        run.onEnd(Run.Stage.CLOSE, () -> LATEST.compareAndSet(run, null));
        JMeterContextService.getContext().getVariables().putObject(VARIABLE, run);
        watchShutdown(run);
        return run;
    }

    /** Ctrl-C leaves the results so far. Exiting from a hook, not from testEnded, lets JMeter finish its own reports. */
    private static void watchShutdown(Run run) {
        boolean exitWithVerdict = JMeter.isNonGUI() && JMeterUtils.getPropDefault("proofload.exit", false);
        AtomicBoolean shuttingDown = new AtomicBoolean();
        Thread hook = Daemons.named("shutdown").newThread(() -> {
            shuttingDown.set(true);
            run.interrupt();
            if (exitWithVerdict) {
                Runtime.getRuntime().halt(RunOutput.of(run).exitStatus());
            }
        });
        Runtime.getRuntime().addShutdownHook(hook);
        run.onEnd(Run.Stage.CLOSE, () -> {
            if (!exitWithVerdict && !shuttingDown.get()) {
                Runtime.getRuntime().removeShutdownHook(hook);
            }
        });
    }

    private static String planName() {
        String file = FileServer.getFileServer().getScriptName();
        return file == null ? "plan" : FilenameUtils.getBaseName(file);
    }

    private static Map<String, String> environment() {
        Runtime runtime = Runtime.getRuntime();
        Map<String, String> environment = new LinkedHashMap<>();
        environment.put("proofload", version());
        environment.put("jmeter", JMeterUtils.getJMeterVersion());
        environment.put("java", Runtime.version().toString());
        environment.put("system", System.getProperty("os.name") + " " + System.getProperty("os.arch"));
        environment.put("cores", Integer.toString(runtime.availableProcessors()));
        environment.put("heap", Numbers.format((double) runtime.maxMemory(), Metric.Unit.BYTES));
        Optional.ofNullable(JMeterUtils.getProperty(RemoteStartGuard.ENGINES))
                .ifPresent(engines -> environment.put("engines", engines));
        return environment;
    }
}
