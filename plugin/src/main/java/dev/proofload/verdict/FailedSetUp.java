package dev.proofload.verdict;

import dev.proofload.results.Finding;
import dev.proofload.results.measures.Tally;
import dev.proofload.results.sections.SectionReport;
import java.util.List;

/** A run whose load never started after its set-up failed. All that is missing from it has that one cause. */
final class FailedSetUp {
    static final Finding NO_LOAD =
            Finding.inconclusive("no-samples", "No load ran after the failed setUp, so nothing was measured.");

    private FailedSetUp() {}

    static boolean keptLoadFromStarting(Tally whole) {
        return whole.total().count() == 0
                && whole.findings().stream().anyMatch(found -> found.code().equals(Finding.SET_UP_FAILED));
    }

    /** What a section found wrong stays, since the set-up's own requests can show a fault. */
    static SectionReport withoutConsequences(SectionReport report) {
        List<Finding> failures = report.findings().stream()
                .filter(found -> Verdict.of(List.of(found)) == Verdict.FAIL)
                .toList();
        boolean silent = failures.isEmpty();
        return new SectionReport(
                report.name(),
                report.title(),
                silent ? "" : report.headline(),
                report.figures(),
                report.metrics(),
                failures,
                silent ? List.of() : report.mainTables(),
                silent ? List.of() : report.blocks());
    }
}
