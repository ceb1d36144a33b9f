package dev.proofload.invariants.jmeter;

import dev.proofload.invariants.HistoryRecorder;
import dev.proofload.invariants.history.KeyEffect;
import dev.proofload.stores.OutcomeRules;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What makes a sampler an operation. All users share it.
 *
 * @param history null for a step that has no effects
 * @param group to tell its users from those of other groups; empty when there are none
 */
record OperationStep(
        List<StepEffect> effects,
        OutcomeRules rules,
        @Nullable RetryPolicy retry,
        @Nullable HistoryRecorder history,
        String group) {
    boolean onlyReads() {
        return !effects.isEmpty() && effects.stream().allMatch(effect -> effect.verb() == KeyEffect.Verb.READ);
    }
}
