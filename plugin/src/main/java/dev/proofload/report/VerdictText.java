package dev.proofload.report;

import dev.proofload.verdict.Summary;
import dev.proofload.verdict.Verdict;
import java.util.ArrayList;
import java.util.List;

/**
 * A verdict in the console's words, for a window.
 *
 * @param reasons the main one first
 */
public record VerdictText(Verdict verdict, String heading, String scope, List<String> reasons) {
    public static VerdictText of(Summary summary) {
        List<String> reasons = new ArrayList<>();
        if (summary.verdict() == Verdict.PASS) {
            reasons.add("Every limit held:");
            summary.limits()
                    .forEach(result ->
                            reasons.add("    " + result.limit().text() + ", measured " + result.measuredText()));
        }
        summary.findings().forEach(finding -> reasons.add(ConsoleReport.line(finding)));
        reasons.addAll(Tables.headlines(summary));
        return new VerdictText(
                summary.verdict(), Tables.heading(summary), summary.isRefused() ? "" : Tables.scope(summary), reasons);
    }
}
