package dev.proofload.invariants.jmeter;

import dev.proofload.concurrent.Daemons;
import dev.proofload.http.jmeter.HttpDefaults;
import dev.proofload.invariants.HistoryRecorder;
import dev.proofload.invariants.reading.WatchedKeys;
import dev.proofload.jmeter.binding.Interlude;
import dev.proofload.jmeter.element.StrictPlan;
import dev.proofload.jmeter.internals.RunningPlan;
import dev.proofload.results.Finding;
import dev.proofload.run.EngineGroup;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.commons.lang3.function.Failable;

/**
 * Has the invariants' keys read at the right moments: between the set-up and the first user, and between the last user and
 * the tear-down. Of several engines only the first reads, while the others wait. For the engine's thread.
 */
final class KeyReads {
    private final Run run;
    private final HistoryRecorder history;
    private final List<InvariantConfig> invariants;
    private final List<WatchedKeys> watched = new CopyOnWriteArrayList<>();
    private final IdentityHashMap<InvariantConfig, HttpDefaults> http = new IdentityHashMap<>();
    private boolean lastReadIsDue;

    KeyReads(Run run, HistoryRecorder history, List<InvariantConfig> invariants) {
        this.run = run;
        this.history = history;
        this.invariants = invariants;
    }

    /** Throws {@link BadInputException} for a reader that is already known to be of no use. */
    void install(RunningPlan plan) {
        for (InvariantConfig invariant : invariants) {
            HttpDefaults nearest = plan.nearestTo(invariant, HttpDefaults.class).stream()
                    .findFirst()
                    .orElseGet(HttpDefaults::new);
            http.put(invariant, nearest);
            if (invariant.isReaderKnown(nearest)) {
                invariant.watch(run, nearest).close();
            }
        }
        Interlude.beforeLoad(plan, () -> whileEnginesWait(this::readFirst));
        Interlude.beforeTearDown(plan, () -> {
            run.heal();
            whileEnginesWait(this::readLast);
        });
        history.onFinalReads(this::readLast);
        run.onEnd(Run.Stage.CLOSE, () -> watched.forEach(WatchedKeys::close));
    }

    private void whileEnginesWait(Runnable reads) {
        try (EngineGroup.Gate gate = run.newGate()) {
            gate.pass(run::isStopping);
            if (run.engineIndex() == 0) {
                reads.run();
            }
            gate.pass(run::isStopping);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            // Thrown on, it would end JMeter's run without a word.
            run.stop(unchecked("The invariants' keys could not be read: " + e));
        }
    }

    private void readFirst() {
        StrictPlan.takeKept(run);
        for (InvariantConfig invariant : run.isStopping() ? List.<InvariantConfig>of() : invariants) {
            try {
                watched.add(invariant.watch(run, Objects.requireNonNull(http.get(invariant))));
                Optional<String> problem = watched.get(watched.size() - 1).readFirst(history);
                if (problem.isPresent()) {
                    run.stop(unchecked("No load was sent, since the invariant \"" + invariant.getName()
                            + "\" could not be checked: " + problem.get()));
                }
            } catch (BadInputException e) {
                run.refuse(e);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return;
            }
        }
        lastReadIsDue = !run.isStopping();
    }

    /** Engines that are stopping wait for each other no more, so one of them may still be writing. */
    private void readLast() {
        boolean due = lastReadIsDue && !(run.isStopping() && run.share().engines() > 1);
        lastReadIsDue = false;
        if (!due) {
            return;
        }
        // Side by side, since each waits for its settle time.
        ExecutorService threads = Executors.newCachedThreadPool(Daemons.named("final-read"));
        try {
            watched.stream()
                    .map(keys -> CompletableFuture.runAsync(Failable.asRunnable(() -> keys.readLast(history)), threads))
                    .toList()
                    .forEach(CompletableFuture::join);
        } finally {
            threads.shutdownNow();
        }
    }

    private static Finding unchecked(String message) {
        return Finding.inconclusive("invariant-unchecked", message);
    }
}
