package dev.proofload.verdict;

import dev.proofload.results.Finding;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.measures.Outcomes;
import dev.proofload.results.measures.RunOutline;
import dev.proofload.results.sections.SectionReport;
import java.util.List;

/**
 * A judged run: everything that the renderers show.
 *
 * @param findings gravest first, broken limits among them
 */
public record Summary(
        RunInfo info,
        Aggregate aggregate,
        List<Finding> findings,
        List<LimitResult> limits,
        List<SectionReport> sections) {

    public Verdict verdict() {
        return Verdict.of(findings);
    }

    public int exitStatus() {
        return isRefused() ? Verdict.BAD_INPUT_STATUS : verdict().exitStatus();
    }

    /** Whether bad input kept the run from being made as asked. */
    public boolean isRefused() {
        return findings.stream().anyMatch(finding -> finding.effect() == Finding.Effect.BAD_INPUT);
    }

    public double seconds() {
        return aggregate.measured().seconds();
    }

    public Outcomes total() {
        return aggregate.measured().tally().total();
    }

    /** Those of the total's errors that faults excuse. */
    public long excusedErrors() {
        List<Limit> judged = limits.stream().map(LimitResult::limit).toList();
        return total().errors()
                - JudgedRun.of(aggregate, judged).counted().tally().total().errors();
    }

    public RunOutline outline() {
        return aggregate.outline();
    }

    public List<LabelRow> labels() {
        return LabelRow.of(aggregate.measured().tally());
    }
}
