package dev.proofload.invariants.check;

import dev.proofload.invariants.history.InvariantRule;
import dev.proofload.invariants.history.OutcomeCounts;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/**
 * What a history shows of one invariant.
 *
 * @param checked how many keys, claims or reads were judged
 * @param figures those that could be measured
 * @param doubts sentences that say why the history does not prove that the invariant held
 */
public record CheckedInvariant(
        InvariantRule rule,
        OutcomeCounts outcomes,
        long checked,
        Map<InvariantFigure, BigDecimal> figures,
        List<String> doubts,
        List<Story> stories) {}
