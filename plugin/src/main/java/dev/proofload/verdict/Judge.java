package dev.proofload.verdict;

import dev.proofload.results.Finding;
import dev.proofload.results.Finding.Effect;
import dev.proofload.results.Metric;
import dev.proofload.results.Numbers;
import dev.proofload.results.Printable;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.intervals.Slice;
import dev.proofload.results.measures.MeasureName;
import dev.proofload.results.measures.Measures;
import dev.proofload.results.measures.Outcomes;
import dev.proofload.results.measures.Tally;
import dev.proofload.results.sections.Section;
import dev.proofload.results.sections.SectionReport;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Turns a run's data into its verdict. Pure: the same data gives the same summary, live or from a stored run. */
public final class Judge {
    private Judge() {}

    public static Summary judge(RunInfo info, Aggregate aggregate) {
        return judge(info, aggregate, Section.all());
    }

    static Summary judge(RunInfo info, Aggregate aggregate, List<Section> sections) {
        Tally whole = aggregate.whole().tally();
        List<Finding> findings = new ArrayList<>(whole.findingsToShow());
        if (has(findings, Effect.BAD_INPUT)) {
            return new Summary(info, aggregate, findings, List.of(), List.of());
        }
        boolean noLoad = FailedSetUp.keptLoadFromStarting(whole);
        List<SectionReport> reports = sections.stream()
                .flatMap(section -> section.analyse(aggregate, info).stream())
                .map(report -> noLoad ? FailedSetUp.withoutConsequences(report) : report)
                .toList();
        Map<Metric, Double> metrics = new HashMap<>();
        for (SectionReport report : reports) {
            metrics.putAll(report.metrics());
            findings.addAll(report.findings());
        }
        List<Limit> limits = Limits.parse(info.limits(), sections);
        Optional<Slice> level = Breakpoint.decidingLevel(aggregate);
        level.ifPresent(deciding -> metrics.putAll(Breakpoint.metricsAt(deciding, info, sections)));
        JudgedRun judged = level.map(JudgedRun::whole).orElseGet(() -> JudgedRun.of(aggregate, limits));
        metrics.putAll(judged.timedMetrics(info, sections));
        LimitCheck check = new LimitCheck(judged, metrics);
        List<LimitResult> results = check.checkAll(limits).stream()
                .map(result -> allowForGenerator(result, sections))
                .toList();
        findings.addAll(check.failuresOutsideTotal(limits));
        findings.addAll(noLoad ? List.of(FailedSetUp.NO_LOAD) : coverage(aggregate));
        unclaimed(whole.measures(), sections).ifPresent(findings::add);
        limits.forEach(limit -> check.thinEvidence(limit).ifPresent(findings::add));
        if (aggregate.measured().tally().total().count() > 0) {
            results.forEach(result -> result.finding().ifPresent(findings::add));
        }
        boolean trusted = !has(findings, Effect.GENERATOR_LIMIT);
        boolean errorsAllowed =
                results.stream().noneMatch(result -> result.limit().isOnErrors() && result.verdict() == Verdict.FAIL);
        List<Finding> allowed = errorsAllowed ? AllowanceNotes.of(aggregate, judged, limits) : List.of();
        return new Summary(
                info,
                aggregate,
                Stream.concat(
                                findings.stream()
                                        .map(found -> weigh(found, trusted))
                                        .sorted(),
                                allowed.stream())
                        .toList(),
                results.stream()
                        .map(result -> new LimitResult(
                                result.limit(),
                                result.measured(),
                                result.finding().map(found -> weigh(found, trusted))))
                        .toList(),
                reports);
    }

    private static LimitResult allowForGenerator(LimitResult result, List<Section> sections) {
        String metric = result.limit().metric().name();
        boolean doubtful = sections.stream()
                .anyMatch(section -> section.metricsTheGeneratorCanBreak().contains(metric));
        return new LimitResult(
                result.limit(),
                result.measured(),
                result.finding()
                        .map(found -> doubtful && found.effect() == Effect.FAIL
                                ? new Finding(Effect.FAIL_IF_TRUSTED, found.code(), found.message())
                                : found));
    }

    private static Finding weigh(Finding finding, boolean trusted) {
        if (finding.effect() != Effect.FAIL_IF_TRUSTED) {
            return finding;
        }
        return trusted
                ? Finding.fail(finding.code(), finding.message())
                : Finding.inconclusive(finding.code(), finding.message() + " The generator may have caused this.");
    }

    /** What the statistics leave out, so that an empty or flattering result is never taken at its word. */
    private static List<Finding> coverage(Aggregate aggregate) {
        List<Finding> findings = new ArrayList<>();
        Outcomes measured = aggregate.measured().tally().total();
        Outcomes warmUp = aggregate.warmUp().tally().total();
        if (measured.count() == 0) {
            findings.add(Finding.inconclusive(
                    "no-samples",
                    warmUp.count() > 0
                            ? "Every sample fell into the warm-up. Run for longer, or shorten warmUp."
                            : "The run has no samples, so it proves nothing. Check that a thread group with users and"
                                    + " a sampler is enabled, and that the run is longer than its first pause."));
        } else if (measured.ok().count() == 0) {
            findings.add(Finding.fail("no-successes", "No sample succeeded, so the times are those of failures."));
        }
        if (warmUp.errors() > 0) {
            findings.add(Finding.note(
                    "warm-up-errors",
                    Numbers.counted(warmUp.errors(), "sample") + " failed during the warm-up, which is not judged."));
        }
        return findings;
    }

    /** A later release may have recorded a check that this one cannot judge, and that would have failed the run. */
    private static Optional<Finding> unclaimed(Measures measures, List<Section> sections) {
        List<String> words = measures.names("").stream()
                .map(name -> MeasureName.parse(name).firstWord())
                .distinct()
                .filter(word ->
                        sections.stream().noneMatch(section -> section.claims().contains(word)))
                .toList();
        return words.isEmpty()
                ? Optional.empty()
                : Optional.of(Finding.inconclusive(
                        "unknown-measures",
                        "The run holds measures that this release cannot judge: "
                                + Printable.of(StringUtils.abbreviate(String.join(", ", words), 200))
                                + ". Report on it with the release that made it."));
    }

    private static boolean has(List<Finding> findings, Effect effect) {
        return findings.stream().anyMatch(finding -> finding.effect() == effect);
    }
}
