package dev.proofload.run;

import dev.proofload.verdict.Verdict;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * The engines that make a run together, as one of them sees it. Safe for any thread. A wait ends when the run stops,
 * which it does when an engine or the controller is lost.
 */
public interface EngineGroup {
    /** A place where the engines wait for each other, any number of times. For one thread. */
    interface Gate extends AutoCloseable {
        /** Where nobody waits. */
        Gate OPEN = giveUp -> {};

        /** Returns once every engine has come here as often as this one, or has closed its gate. */
        void pass(BooleanSupplier giveUp) throws InterruptedException;

        @Override
        default void close() {}
    }

    String runId();

    Share share();

    /** What to add to this machine's clock to get the controller's. */
    long clockOffsetMillis();

    /** Called once, before anything is recorded. */
    void join(Run run);

    /** Gates are matched by the order in which they are made, so make them on JMeter's engine thread. */
    Gate newGate();

    /** This engine ends its load early, and so should the others. */
    void stopping();

    /**
     * Whether the limits held over all engines since the level before; empty when the run stops first.
     *
     * @param level counts from 1
     */
    Optional<Boolean> awaitLevel(int level) throws InterruptedException;

    /** Returns once the load has ended on every engine, and the controller has healed the faults. */
    void awaitHeal();

    /** Has the controller fetch a finished file of this engine's folder, for a {@code FolderCheck}. */
    void deliver(String fileName);

    /** Call when all intervals have been delivered. */
    Verdict awaitVerdict();
}
