package dev.proofload.run;

import dev.proofload.results.Finding;
import dev.proofload.results.RunInfo;
import dev.proofload.run.recorder.Meters;
import dev.proofload.run.recorder.Recorder;
import dev.proofload.settings.Secrets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** What a feature may do with its run: record, report and share. It cannot judge or end it. Safe for any thread. */
public interface RunContext {
    /** The summary is made between the final checks and the last scrape. */
    enum Stage {
        /** Undo what was done to the target. It comes before any tearDown group, and however the run ends. */
        HEAL,
        /** Wait for what is still on its way. Left out when the run is interrupted or refused. */
        DRAIN,
        /** Left out when the run is interrupted or refused. */
        FINAL_CHECKS,
        LAST_SCRAPE,
        CLOSE
    }

    /** A run apart from the real one, that nobody judges. Close its recorder afterwards. */
    static RunContext unjudged() {
        return Run.start(new RunInfo("", "", 0, true, "", "", List.of(), Map.of(), Map.of()), new Secrets(), () -> {});
    }

    /** Short, and different for every run. */
    String id();

    /** Present on an engine, and on neither a controller nor a run on one machine. */
    Optional<EngineGroup> engineGroup();

    Share share();

    /** This engine's place among those that share the load, from 0. */
    int engineIndex();

    boolean isSmoke();

    Secrets secrets();

    Recorder recorder();

    Meters meters();

    /**
     * The run's one resource of this type and name, made on first use under a lock that all resources share. If it is
     * {@link AutoCloseable}, the run closes it.
     */
    <T> T resource(Class<T> type, String name, Supplier<? extends T> factory);

    void onEnd(Stage stage, Runnable action);

    /** Runs when the load is ended early, on the thread that ends it, and so must not wait. */
    void onStop(Runnable listener);

    /** Call when the load's users have ended. Returns once every fault is healed; it is done only once. */
    void heal();

    void report(Finding finding);

    /** Ends the load early for the reason given. Samples in flight finish and count. */
    void stop(Finding reason);

    /** Whether no new sample should start. {@link #onStop} can wake a long wait. */
    boolean isStopping();
}
