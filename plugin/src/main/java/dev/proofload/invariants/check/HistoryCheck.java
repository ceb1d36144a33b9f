package dev.proofload.invariants.check;

import dev.proofload.invariants.history.HistorySource;
import dev.proofload.results.Span;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Checks a run's histories. They are streamed, up to three times: every checker makes one pass, a register's makes a
 * second to judge its reads, and a last one gathers the operations around the anomalies, if there are any.
 */
public final class HistoryCheck {
    /** Hears, for each anomaly, when the write was made that it is about, by the calendar. */
    public interface Blame {
        void accept(InvariantFigure figure, Span write);
    }

    private HistoryCheck() {}

    /** Two thirds of the heap, which has little else to hold once the load is over. */
    public static long usualMemory() {
        return Runtime.getRuntime().maxMemory() / 3 * 2;
    }

    /**
     * Returns the invariants in the order of their declaration.
     *
     * @param memoryBytes what the checkers may hold; an invariant that needs more is left in doubt
     * @throws IOException when a history is damaged
     */
    public static List<CheckedInvariant> check(List<HistorySource> sources, long memoryBytes, Blame blame)
            throws IOException {
        Histories histories = new Histories(sources);
        MemoryBudget budget = new MemoryBudget(memoryBytes);
        Map<String, CheckProgress> checks = new LinkedHashMap<>();
        do {
            histories.replay(rule -> {
                CheckProgress check = checks.computeIfAbsent(
                        rule.name(), name -> new CheckProgress(new CheckContext(rule, histories, budget, blame)));
                return check.isDone() ? null : check;
            });
            checks.values().forEach(CheckProgress::conclude);
        } while (!checks.values().stream().allMatch(CheckProgress::isDone));
        return checks.values().stream().map(CheckProgress::result).toList();
    }
}
