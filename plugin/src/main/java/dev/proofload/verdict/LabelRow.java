package dev.proofload.verdict;

import dev.proofload.results.Role;
import dev.proofload.results.measures.Outcomes;
import dev.proofload.results.measures.Tally;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One label of a run, under the name that summaries and limits know it by, and the label it was recorded with. */
public record LabelRow(String name, String label, Role role, Outcomes outcomes) {

    /**
     * Transactions first. A sampler named like a transaction, as its only step often is, gets its role added to its
     * name, so that the two are never counted as one.
     */
    public static List<LabelRow> of(Tally tally) {
        Map<String, LabelRow> rows = new LinkedHashMap<>();
        for (Role role : List.of(Role.TRANSACTION, Role.SAMPLER, Role.BACKGROUND)) {
            tally.labels(role).forEach((label, outcomes) -> {
                String name = label;
                while (rows.containsKey(name)) {
                    name += " (" + role + ")";
                }
                rows.put(name, new LabelRow(name, label, role, outcomes));
            });
        }
        return List.copyOf(rows.values());
    }
}
