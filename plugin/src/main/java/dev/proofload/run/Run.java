package dev.proofload.run;

import dev.proofload.results.Aggregate;
import dev.proofload.results.Finding;
import dev.proofload.results.Printable;
import dev.proofload.results.RunInfo;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Secrets;
import dev.proofload.verdict.Judge;
import dev.proofload.verdict.Limit;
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
public final class Run {
    /** The code of the finding that something outside the run ended it. */
    public static final String INTERRUPTED = "interrupted";

    private static final Logger LOG = LoggerFactory.getLogger(Run.class);

    /** The summary is made between the final checks and the last scrape. */
    public enum Stage {
        /** Wait for what is still on its way. Left out when the run is interrupted or refused. */
        DRAIN,
        /** Left out when the run is interrupted or refused. */
        FINAL_CHECKS,
        LAST_SCRAPE,
        CLOSE
    }

    private final RunInfo asked;
    private final Secrets secrets;
    private final Runnable stopEngine;
    private final Optional<Team> team;
    private final Recorder recorder;
    private final Aggregate aggregate = new Aggregate();
    private final Map<String, Object> resources = new HashMap<>();
    private final Map<String, String> parameters = new ConcurrentSkipListMap<>();
    private final Set<String> limits = new CopyOnWriteArraySet<>();
    private final List<Map.Entry<Stage, Runnable>> endings = new CopyOnWriteArrayList<>();
    private final List<Consumer<Summary>> summaryReaders = new CopyOnWriteArrayList<>();
    private final AtomicBoolean ending = new AtomicBoolean();
    private final AtomicReference<Boolean> stoppedByFinding = new AtomicReference<>();
    private final Object concluding = new Object();
    private final AtomicReference<String> command;
    private volatile boolean refused;
    private volatile @Nullable Summary summary;
    private volatile @Nullable Verdict verdict;

    private Run(RunInfo asked, Secrets secrets, Runnable stopEngine, Optional<Team> team) {
        this.team = team;
        this.asked = asked;
        this.command = new AtomicReference<>(asked.command());
        this.secrets = secrets;
        this.stopEngine = stopEngine;
        this.recorder = new Recorder(secrets, team.map(Team::clockOffsetMillis).orElse(0L));
    }

    /** Starts recording. {@code stopEngine} must let samples in flight finish, and must not wait for them. */
    public static Run start(RunInfo asked, Secrets secrets, Runnable stopEngine) {
        return start(asked, secrets, stopEngine, Optional.empty());
    }

    /** With a team, this is one engine's part of a run, which the controller judges. */
    public static Run start(RunInfo asked, Secrets secrets, Runnable stopEngine, Optional<Team> team) {
        Run run = new Run(asked, secrets, stopEngine, team);
        run.parameters.putAll(asked.parameters());
        run.limits.addAll(asked.limits());
        run.recorder.subscribe(run.aggregate::add);
        team.ifPresent(engines -> engines.join(run));
        run.recorder.start();
        return run;
    }

    /** Short, and different for every run. */
    public String id() {
        return asked.id();
    }

    /** Present on an engine, and on neither a controller nor a run on one machine. */
    public Optional<Team> team() {
        return team;
    }

    public Share share() {
        return team.map(Team::share).orElse(Share.WHOLE);
    }

    /** This engine's place among those that share the load, from 0. */
    public int engineIndex() {
        return share().index();
    }

    /** See {@link Team#newGate}. */
    public Team.Gate newGate() {
        return team.map(Team::newGate).orElse(Team.Gate.OPEN);
    }

    public boolean isSmoke() {
        return asked.smoke();
    }

    public Secrets secrets() {
        return secrets;
    }

    public Recorder recorder() {
        return recorder;
    }

    public Meters meters() {
        return recorder.meters();
    }

    public RunInfo info() {
        // Kept masked, since a secret that a user came by may be forgotten again.
        parameters.replaceAll(secrets::mask);
        return new RunInfo(
                asked.id(),
                asked.plan(),
                asked.startedAtMillis(),
                asked.smoke(),
                asked.demo(),
                command.updateAndGet(secrets::maskKnown),
                List.copyOf(limits),
                new TreeMap<>(parameters),
                asked.environment());
    }

    /** Notes a setting for the report's account of the method. */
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
        if (limits.add(text) && team.isEmpty()) {
            limit.stopAfter().ifPresent(patience -> recorder.subscribe(new EarlyStop(this, limit, patience)));
        }
    }

    /**
     * The run's one resource of this type and name, made on first use under a lock that all resources share. If it is
     * {@link AutoCloseable}, the run closes it.
     */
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

    public void onEnd(Stage stage, Runnable action) {
        endings.add(Map.entry(stage, action));
    }

    public void onSummary(Consumer<Summary> reader) {
        summaryReaders.add(reader);
    }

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

    /** Ends the load early for the reason given. Samples in flight finish and count. */
    public void stop(Finding reason) {
        report(reason);
        stop(true);
    }

    /** Ends the load early because JMeter's engine was stopped, by the plan or from outside. */
    public void followEngineStop() {
        stop(false);
    }

    /** Whether the load was ended early for a reason that a finding already gives. */
    public boolean isStoppedByFinding() {
        return Boolean.TRUE.equals(stoppedByFinding.get());
    }

    private void stop(boolean byFinding) {
        if (stoppedByFinding.compareAndSet(null, byFinding)) {
            stopEngine.run();
            team.ifPresent(Team::stopping);
        }
    }

    /** Whether no new sample should start. A long wait on a user's thread should look at this now and then. */
    public boolean isStopping() {
        return stoppedByFinding.get() != null;
    }

    /** Call when all users have ended. Only the first call does anything. */
    public void end() {
        if (!ending.compareAndSet(false, true)) {
            return;
        }
        if (!refused) {
            perform(Stage.DRAIN);
            perform(Stage.FINAL_CHECKS);
        }
        conclude();
        team.ifPresent(engines -> verdict = engines.awaitVerdict());
        perform(Stage.LAST_SCRAPE);
        perform(Stage.CLOSE);
    }

    /** Writes the results so far without waiting for anything, as when the process is told to end. */
    public void interrupt() {
        if (summary == null) {
            stop(Finding.inconclusive(INTERRUPTED, "The run was interrupted. These are the results up to then."));
        }
        conclude();
        if (ending.compareAndSet(false, true)) {
            perform(Stage.CLOSE);
        }
    }

    /** Present once the run has been judged. */
    public Optional<Summary> summary() {
        return Optional.ofNullable(summary);
    }

    /** Present once the whole run has been judged; on an engine, that is by the controller. */
    public Optional<Verdict> verdict() {
        return team.isPresent() ? Optional.ofNullable(verdict) : summary().map(Summary::verdict);
    }

    private void conclude() {
        synchronized (concluding) {
            if (summary == null) {
                recorder.close();
                Summary judged = Judge.judge(info(), aggregate);
                summary = judged;
                summaryReaders.forEach(reader -> attempt(() -> reader.accept(judged)));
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
