package dev.proofload.report;

import dev.proofload.report.Overview.Fact;
import dev.proofload.report.Overview.LimitGauge;
import dev.proofload.results.Finding;
import dev.proofload.results.Metric;
import dev.proofload.results.Metric.Unit;
import dev.proofload.results.Numbers;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.measures.Outcomes;
import dev.proofload.verdict.Breakpoint;
import dev.proofload.verdict.Limit;
import dev.proofload.verdict.LimitResult;
import dev.proofload.verdict.SampleMetrics;
import dev.proofload.verdict.Summary;
import dev.proofload.verdict.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.apache.commons.lang3.StringUtils;

/** Answers first what was tested, how it went and why. */
final class RunOverview {
    private static final int LONGEST_REASON = 320;
    private static final double NOTABLE_DIFFERENCE = 0.1;
    private static final int TARGETS_NAMED = 3;
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMM yyyy", Locale.ENGLISH);
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm:ss 'UTC'", Locale.ENGLISH);

    private RunOverview() {}

    static Overview of(Summary summary, boolean ended) {
        Optional<Finding> main = ended ? mainFinding(summary) : Optional.empty();
        String reason = main.map(RunOverview::opening).orElseGet(() -> ended ? passed(summary) : soFar(summary));
        List<LimitGauge> limits = summary.limits().stream()
                .sorted(Comparator.comparing(result -> ended && result.verdict() == Verdict.PASS))
                .map(result -> gauge(result, summary, ended))
                .toList();
        return new Overview(
                reason, main.map(Finding::code).orElse(""), facts(summary, ended), figures(summary), limits);
    }

    /** The gravest. Of equals, a broken limit comes last: it has its own place on the page, and is often only the effect. */
    private static Optional<Finding> mainFinding(Summary summary) {
        return summary.findings().stream()
                .filter(finding -> finding.effect() != Finding.Effect.NOTE)
                .min(Comparator.comparing(Finding::effect)
                        .thenComparing(finding -> finding.code().equals("limit-broken")));
    }

    /** The first line, without a last sentence that only leads to the next. */
    private static String opening(Finding finding) {
        String line = StringUtils.substringBefore(finding.message(), "\n");
        boolean leadsOn = line.endsWith(":") && line.contains(". ");
        return StringUtils.abbreviate(
                leadsOn ? StringUtils.substringBeforeLast(line, ". ") + "." : line, LONGEST_REASON);
    }

    private static String passed(Summary summary) {
        boolean failures =
                summary.labels().stream().anyMatch(row -> row.outcomes().errors() > 0);
        return "Every limit held" + atLevel(summary).orElse("")
                + (failures ? ", but not every sample succeeded." : ".");
    }

    /** A search for the breakpoint is judged at one level. */
    private static Optional<String> atLevel(Summary summary) {
        return Breakpoint.decidingStep(summary.aggregate()).map(step -> " at " + Numbers.counted(step.users(), "user"));
    }

    private static String soFar(Summary summary) {
        if (summary.total().count() == 0) {
            return summary.aggregate().warmUp().tally().total().count() > 0
                    ? "The run is in its warm-up, which is not judged."
                    : "Waiting for the first samples.";
        }
        long broken = summary.limits().stream().filter(RunOverview::isBroken).count();
        return (broken == 0 ? "No limit is" : Numbers.counted(broken, "limit") + (broken == 1 ? " is" : " are"))
                + " broken so far. The verdict comes when the run ends.";
    }

    private static boolean isBroken(LimitResult result) {
        return !Double.isNaN(result.measured()) && !result.limit().holdsFor(result.measured());
    }

    private static List<Fact> facts(Summary summary, boolean ended) {
        RunInfo info = summary.info();
        List<Fact> facts = new ArrayList<>();
        List<String> targets = summary.outline().targets();
        String demo = info.demo().isEmpty() ? "" : "the demo \"" + info.demo() + "\", not your system";
        if (!targets.isEmpty()) {
            String named = String.join("\n", targets.subList(0, Math.min(TARGETS_NAMED, targets.size())));
            facts.add(new Fact("Target", named + (targets.size() > TARGETS_NAMED ? " and others" : ""), demo));
        } else if (!demo.isEmpty()) {
            facts.add(new Fact("Target", demo, ""));
        }
        if (info.startedAtMillis() > 0) {
            var started = Instant.ofEpochMilli(info.startedAtMillis()).atOffset(ZoneOffset.UTC);
            facts.add(new Fact("Date", DAY.format(started), TIME.format(started)));
        }
        load(summary).ifPresent(facts::add);
        double warmUp = summary.aggregate().warmUp().seconds();
        if (!Double.isNaN(summary.seconds())) {
            String note = warmUp >= 0.5 ? "after a warm-up of " + duration(warmUp) : "";
            facts.add(new Fact(ended ? "Duration" : "So far", duration(summary.seconds()), note));
        }
        if (info.smoke()) {
            facts.add(new Fact("Purpose", "A smoke run", "it checks the plan, not the speed"));
        }
        return facts;
    }

    private static Optional<Fact> load(Summary summary) {
        Aggregate aggregate = summary.aggregate();
        double peak = DoubleStream.concat(
                        aggregate.steps().keySet().stream().mapToDouble(step -> step.users()),
                        aggregate.timeline().points().stream()
                                .mapToDouble(point -> point.slice().users()))
                .filter(Double::isFinite)
                .max()
                .orElse(0);
        if (peak == 0) {
            return Optional.empty();
        }
        String users = Numbers.counted(Math.max(1, (long) Math.ceil(peak - 0.1)), "user");
        String shape = summary.info().parameters().getOrDefault("shape", "");
        String rate = summary.info().parameters().getOrDefault("rate", "");
        if (shape.equals("rate") && !rate.isEmpty()) {
            return Optional.of(new Fact("Load", rate + " loops a second", "by up to " + users));
        }
        int levels = aggregate.steps().size();
        boolean steady = aggregate.measured().users() >= peak * 0.95 || peak <= 1;
        String note = levels > 1 ? "in " + Numbers.counted(levels, "level") : steady ? "" : "at the peak";
        return Optional.of(new Fact("Load", levels > 1 ? "Up to " + users : users, note));
    }

    private static String duration(double seconds) {
        Duration time = Duration.ofSeconds(Math.round(seconds));
        if (time.toMinutes() == 0) {
            return Numbers.format(seconds) + " s";
        }
        return time.toHours() == 0
                ? time.toMinutes() + " min" + (time.toSecondsPart() == 0 ? "" : " " + time.toSecondsPart() + " s")
                : time.toHours() + " h" + (time.toMinutesPart() == 0 ? "" : " " + time.toMinutesPart() + " min");
    }

    /** Of all samples, as the limits are. */
    private static List<Fact> figures(Summary summary) {
        Outcomes total = summary.total();
        if (total.count() == 0) {
            return List.of();
        }
        double failed = 100.0 * total.errors() / total.count();
        List<Fact> figures = new ArrayList<>(List.of(
                new Fact("Samples", Numbers.format((double) total.count()), "requests or actions"),
                new Fact(
                        "Throughput", Numbers.format(total.count() / summary.seconds(), Unit.PER_SECOND), "on average"),
                new Fact(
                        "Failed samples",
                        failed > 0 && failed < 0.001 ? "< 0.001%" : Numbers.format(failed, Unit.PERCENT),
                        total.errors() == 0 ? "none" : Numbers.counted(total.errors(), "sample"),
                        total.errors() > 0 && summary.verdict() != Verdict.PASS),
                time("Median time", total, 50, "half took no longer"),
                time("p95 time", total, 95, "19 in 20 took no longer")));
        figures.removeIf(figure -> figure.value().equals(Numbers.NOT_MEASURED));
        return figures;
    }

    /** Failures are often quick or very slow, so the successes' own time is given where it differs. */
    private static Fact time(String name, Outcomes total, double percent, String meaning) {
        double all = total.all().percentile(percent);
        double ok = total.ok().percentile(percent);
        boolean differs = Math.abs(ok - all) > all * NOTABLE_DIFFERENCE;
        return new Fact(
                name,
                Numbers.format(all, Unit.MILLIS),
                differs ? Numbers.format(ok, Unit.MILLIS) + " for successes alone" : meaning);
    }

    /** Such a limit's figure is not the one that the whole run shows. */
    private static String scope(LimitResult result, Summary summary) {
        Limit limit = result.limit();
        Metric metric = limit.metric();
        boolean ofAPart = SampleMetrics.includes(metric)
                || summary.sections().stream()
                        .map(section -> section.metrics().get(metric))
                        .anyMatch(whole ->
                                whole != null && Double.isFinite(result.measured()) && whole != result.measured());
        if (!ofAPart) {
            return "";
        }
        Optional<String> level = atLevel(summary);
        if (level.isPresent()) {
            return level.get();
        }
        if (!summary.aggregate().faults().windows().isEmpty() && !metric.name().equals(SampleMetrics.WRONG)) {
            return limit.isOnErrors() ? " that no fault excuses" : " outside faults";
        }
        boolean theRest = limit.label().isEmpty()
                && metric.equals(new Metric(SampleMetrics.ERRORS, Unit.COUNT))
                && result.measured() < summary.total().errors();
        return theRest ? " that no other limit allows" : "";
    }

    private static String subject(Limit limit) {
        String name = limit.metric().name();
        boolean time = limit.metric().unit() == Unit.MILLIS && SampleMetrics.includes(limit.metric());
        return (limit.label().isEmpty() ? "" : ReportPage.shortened(limit.label()) + ": ")
                + (name.equals(SampleMetrics.WRONG) ? "wrong answers" : time ? name + " time" : name);
    }

    private static LimitGauge gauge(LimitResult result, Summary summary, boolean ended) {
        Limit limit = result.limit();
        boolean measured = !Double.isNaN(result.measured());
        String tone = result.verdict().toString();
        String state = switch (result.verdict()) {
            case PASS -> "held";
            case FAIL -> "broken";
            case INCONCLUSIVE -> measured ? "in doubt" : "not judged";
        };
        if (!ended) {
            tone = !measured ? "note" : isBroken(result) ? "fail" : "pass";
            state = !measured ? "waiting" : isBroken(result) ? "broken" : "holding";
        }
        double value = measured ? Math.max(0, result.measured()) : 0;
        double scale = Math.max(value, limit.bound() * 1.25);
        return new LimitGauge(
                limit.text(),
                subject(limit) + scope(result, summary),
                measured || ended ? result.measuredText() : "not measured yet",
                LimitLines.allowed(limit),
                tone,
                state,
                scale > 0 ? Math.round(100 * value / scale) : 0,
                scale > 0 ? Math.round(100 * limit.bound() / scale) : 0);
    }
}
