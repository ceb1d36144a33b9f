package dev.proofload.run;

import dev.proofload.results.Finding;
import dev.proofload.results.Printable;
import dev.proofload.results.RunInfo;
import dev.proofload.run.recorder.Meters;
import dev.proofload.run.recorder.Recorder;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Secrets;
import dev.proofload.verdict.Limit;
import dev.proofload.verdict.Limits;
import dev.proofload.verdict.Summary;
import dev.proofload.verdict.Verdict;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One run: its identity, what its elements share, and how it ends. Any thread may use it. It ends once, in the order
 * of {@link Stage}, whatever the order of the elements in the plan.
 */
public final class Run implements LoadContext {
    /** The code of the finding that something outside the run ended it. */
    public static final String INTERRUPTED = "interrupted";

    private static final Logger LOG = LoggerFactory.getLogger(Run.class);

    private enum Stopped {
        NO,
        BY_FINDING,
        WITH_ENGINE
    }

    private final RunInfo asked;
    private final Secrets secrets;
    private final Runnable stopEngine;
    private final Optional<EngineGroup> engineGroup;
    private final Recorder recorder;
    private final RunSoFar soFar;
    private final Map<String, Object> resources = new HashMap<>();
    private final Map<String, String> parameters = new ConcurrentSkipListMap<>();
    private final Set<String> limits = new CopyOnWriteArraySet<>();
    private final List<Map.Entry<Stage, Runnable>> endings = new CopyOnWriteArrayList<>();
    private final List<Consumer<Summary>> summaryReaders = new CopyOnWriteArrayList<>();
    private final List<Runnable> stopListeners = new CopyOnWriteArrayList<>();
    private final AtomicBoolean ending = new AtomicBoolean();
    private final AtomicReference<Stopped> stopped = new AtomicReference<>(Stopped.NO);
    private final Object concluding = new Object();
    private final AtomicReference<String> command;
    private final Object healing = new Object();
    private boolean healed;
    private volatile boolean refused;
    private volatile boolean interrupted;
    private volatile @Nullable Summary summary;
    private volatile @Nullable Verdict verdict;
    private boolean limitsChecked;

    private Run(RunInfo asked, Secrets secrets, Runnable stopEngine, Optional<EngineGroup> engineGroup) {
        this.engineGroup = engineGroup;
        this.asked = asked;
        this.command = new AtomicReference<>(asked.command());
        this.secrets = secrets;
        this.soFar = new RunSoFar(asked);
        this.stopEngine = stopEngine;
        this.recorder = new Recorder(
                secrets, engineGroup.map(EngineGroup::clockOffsetMillis).orElse(0L));
    }

    /** Starts recording. {@code stopEngine} must let samples in flight finish, and must not wait for them. */
    public static Run start(RunInfo asked, Secrets secrets, Runnable stopEngine) {
        return start(asked, secrets, stopEngine, Optional.empty());
    }

    /** With an engine group, this is one engine's part of a run, which the controller judges. */
    public static Run start(RunInfo asked, Secrets secrets, Runnable stopEngine, Optional<EngineGroup> engineGroup) {
        Run run = new Run(asked, secrets, stopEngine, engineGroup);
        run.parameters.putAll(asked.parameters());
        run.limits.addAll(asked.limits());
        run.recorder.subscribe(run.soFar::add);
        run.soFar.describe(run.info());
        engineGroup.ifPresent(engines -> engines.join(run));
        run.recorder.start();
        return run;
    }

    @Override
    public String id() {
        return asked.id();
    }

    @Override
    public Optional<EngineGroup> engineGroup() {
        return engineGroup;
    }

    @Override
    public Share share() {
        return engineGroup.map(EngineGroup::share).orElse(Share.WHOLE);
    }

    @Override
    public int engineIndex() {
        return share().index();
    }

    @Override
    public EngineGroup.Gate newGate() {
        return engineGroup.map(EngineGroup::newGate).orElse(EngineGroup.Gate.OPEN);
    }

    @Override
    public boolean isSmoke() {
        return asked.smoke();
    }

    @Override
    public Secrets secrets() {
        return secrets;
    }

    @Override
    public Recorder recorder() {
        return recorder;
    }

    @Override
    public Meters meters() {
        return recorder.meters();
    }

    @Override
    public RunInfo info() {
        // Kept masked, since a secret that a user came by may be forgotten again.
        parameters.replaceAll(secrets::mask);
        RunInfo info = new RunInfo(
                asked.id(),
                asked.plan(),
                asked.startedAtMillis(),
                asked.smoke(),
                asked.demo(),
                command.updateAndGet(secrets::maskKnown),
                List.copyOf(limits),
                new TreeMap<>(parameters),
                asked.environment());
        soFar.describe(info);
        return info;
    }

    /** For watching the run. Its description is the one that {@link #info} last gave, which the run's folder asks for each second. */
    public RunSoFar soFar() {
        return soFar;
    }

    @Override
    public void describe(String parameter, String value) {
        parameters.put(parameter, value);
    }

    /** For a controller, whose engines know more of the secrets in it. */
    public void describeCommand(String masked) {
        command.set(masked);
    }

    public void addLimit(Limit limit) {
        String text = Printable.of(secrets.maskLimit(limit.text()));
        secrets.addOrdinaryText(text);
        if (limits.add(text) && engineGroup.isEmpty()) {
            limit.stopAfter().ifPresent(after -> recorder.subscribe(new EarlyStop(this, limit, after)));
        }
    }

    /** Call when every element has been prepared, and before any user samples. Only the first call does anything. */
    public void checkLimits() {
        synchronized (limits) {
            try {
                if (!limitsChecked && !refused) {
                    Limits.requireKnown(List.copyOf(limits), meters().counterNames());
                }
            } catch (BadInputException e) {
                refuse(e);
            }
            limitsChecked = true;
        }
    }

    @Override
    public <T> T resource(Class<T> type, String name, Supplier<? extends T> factory) {
        String key = type.getName() + " " + name;
        synchronized (resources) {
            Object known = resources.get(key);
            if (known != null) {
                return type.cast(known);
            }
            T made = factory.get();
            resources.put(key, made);
            if (made instanceof AutoCloseable closeable) {
                onEnd(Stage.CLOSE, Failable.asRunnable(closeable::close));
            }
            return made;
        }
    }

    @Override
    public void onEnd(Stage stage, Runnable action) {
        endings.add(Map.entry(stage, action));
    }

    @Override
    public void onStop(Runnable listener) {
        stopListeners.add(listener);
    }

    public void onSummary(Consumer<Summary> reader) {
        summaryReaders.add(reader);
    }

    @Override
    public void report(Finding finding) {
        recorder.report(new Finding(finding.effect(), finding.code(), secrets.mask(finding.message())));
    }

    /** Records a setting that cannot be used, and stops the load. The run exits 2. */
    public void refuse(BadInputException problem) {
        String message = String.valueOf(problem.getMessage());
        if (!refused) {
            LOG.error("The run cannot go on. {}", secrets.mask(message));
        }
        refused = true;
        stop(new Finding(Finding.Effect.BAD_INPUT, "bad-input", message));
    }

    public boolean isRefused() {
        return refused;
    }

    @Override
    public void stop(Finding reason) {
        report(reason);
        stop(Stopped.BY_FINDING);
    }

    /** Ends the load early because JMeter's engine was stopped, by the plan or from outside. */
    public void followEngineStop() {
        stop(Stopped.WITH_ENGINE);
    }

    /** Whether the load was ended early for a reason that a finding already gives. */
    public boolean isStoppedByFinding() {
        return stopped.get() == Stopped.BY_FINDING;
    }

    private void stop(Stopped why) {
        if (stopped.compareAndSet(Stopped.NO, why)) {
            stopEngine.run();
            stopListeners.forEach(Runnable::run);
            engineGroup.ifPresent(EngineGroup::stopping);
        }
    }

    @Override
    public boolean isStopping() {
        return stopped.get() != Stopped.NO;
    }

    @Override
    public void heal() {
        synchronized (healing) {
            if (!healed) {
                healed = true;
                perform(Stage.HEAL);
            }
        }
    }

    /** Call when all users have ended. Only the first call does anything. */
    public void end() {
        if (!ending.compareAndSet(false, true)) {
            return;
        }
        heal();
        if (!refused) {
            perform(Stage.DRAIN);
            perform(Stage.FINAL_CHECKS);
        }
        conclude();
        // Its controller would take an interrupted engine's part for complete, and might pass the run.
        if (!interrupted) {
            engineGroup.ifPresent(engines -> verdict = engines.awaitVerdict());
        }
        perform(Stage.LAST_SCRAPE);
        soFar.awaitViewers();
        perform(Stage.CLOSE);
    }

    /** Writes the results so far without waiting for anything but the healing of faults and an open live page, as when the process is told to end. */
    public void interrupt() {
        interrupted = true;
        if (summary == null) {
            stop(Finding.inconclusive(INTERRUPTED, "The run was interrupted. These are the results up to then."));
        }
        // An engine's faults are healed by its controller, which may be gone.
        if (engineGroup.isEmpty()) {
            heal();
        }
        conclude();
        soFar.awaitViewers();
        if (ending.compareAndSet(false, true)) {
            perform(Stage.CLOSE);
        }
    }

    /** Present once the run has been judged. */
    public Optional<Summary> summary() {
        return Optional.ofNullable(summary);
    }

    @Override
    public Optional<Verdict> verdict() {
        return engineGroup.isPresent()
                ? Optional.ofNullable(verdict)
                : summary().map(Summary::verdict);
    }

    private void conclude() {
        synchronized (concluding) {
            if (summary == null) {
                recorder.close();
                soFar.conclude(info(), judged -> {
                    summary = judged;
                    summaryReaders.forEach(reader -> attempt(() -> reader.accept(judged)));
                });
            }
        }
    }

    private void perform(Stage stage) {
        endings.stream().filter(entry -> entry.getKey() == stage).forEach(entry -> attempt(entry.getValue()));
    }

    private void attempt(Runnable action) {
        try {
            action.run();
        } catch (RuntimeException e) {
            LOG.warn("A step of the run's ending failed", e);
            report(Finding.inconclusive("ending-failed", "The run could not be completed: " + e));
        }
    }
}
