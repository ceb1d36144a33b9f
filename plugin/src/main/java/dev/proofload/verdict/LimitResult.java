package dev.proofload.verdict;

import dev.proofload.results.Finding;
import dev.proofload.results.Numbers;
import java.util.List;
import java.util.Optional;

/**
 * A limit beside what was measured.
 *
 * @param measured NaN when there was nothing to measure
 * @param finding why the limit did not hold or could not be judged
 */
public record LimitResult(Limit limit, double measured, Optional<Finding> finding) {

    public Verdict verdict() {
        return finding.map(found -> Verdict.of(List.of(found))).orElse(Verdict.PASS);
    }

    public String measuredText() {
        return Numbers.format(measured, limit.metric().unit());
    }
}
