package dev.proofload.report;

import dev.proofload.report.SampleCharts.Moment;
import dev.proofload.results.Numbers;
import dev.proofload.results.Role;
import dev.proofload.results.Span;
import dev.proofload.results.intervals.LabelTimelines;
import dev.proofload.results.measures.CoarseOutcomes;
import dev.proofload.results.measures.Figures;
import dev.proofload.results.measures.Outcomes;
import dev.proofload.results.sections.Block;
import dev.proofload.results.sections.Block.Chart;
import dev.proofload.verdict.LabelRow;
import dev.proofload.verdict.StepTree;
import dev.proofload.verdict.Summary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The steps in the journey's order, each of which opens to its own charts. */
final class StepTable {
    private static final CoarseOutcomes NO_SAMPLES = new CoarseOutcomes();

    private final Summary summary;
    private final LabelTimelines timelines;
    private final List<Map.Entry<Long, Span>> buckets;
    private final List<Double> times;

    StepTable(Summary summary, RunCharts run) {
        this.summary = summary;
        timelines = summary.aggregate().labelTimelines();
        buckets = timelines.active().entrySet().stream()
                .filter(bucket ->
                        bucket.getValue().seconds() * 1000 >= timelines.widthMillis() * RunCharts.LEAST_SHARE_OF_BUCKET)
                .toList();
        times = buckets.stream()
                .map(bucket -> run.secondsAt(bucket.getValue().from()))
                .toList();
    }

    Block.Table table() {
        List<StepTree.Entry> entries = StepTree.of(summary.aggregate());
        Map<LabelRow, Long> uses =
                entries.stream().collect(Collectors.groupingBy(StepTree.Entry::row, Collectors.counting()));
        Map<LabelRow, List<Chart>> charts = new HashMap<>();
        List<List<Object>> rows = new ArrayList<>();
        for (StepTree.Entry entry : entries) {
            LabelRow row = entry.row();
            List<String> tags = new ArrayList<>();
            if (row.role() != Role.SAMPLER) {
                tags.add(row.role().toString());
            }
            if (uses.getOrDefault(row, 1L) > 1) {
                tags.add("all " + uses.get(row) + " uses");
            }
            Block.Expandable step = new Block.Expandable(
                    ReportPage.shortened(row.name()),
                    entry.depth(),
                    tags,
                    errors(row.outcomes()),
                    charts.computeIfAbsent(row, this::charts));
            rows.add(cells(step, row.outcomes()));
        }
        if (summary.total().count() > 0) {
            rows.add(cells(Tables.TOTAL, summary.total()));
        }
        return new Block.Table(
                summary.total().isSummarised() ? "Response times (ms)" : "Counts, and the times of successes (ms)",
                List.of("Step", "Count", "Errors", "Per s", "Mean", "p50", "p90", "p95", "p99", "Max"),
                rows);
    }

    /** Failures are often quick, and would flatter the successes that they were mixed with. */
    private List<Object> cells(Object name, Outcomes outcomes) {
        Figures ok = Figures.of(summary.total().isSummarised() ? outcomes.all() : outcomes.ok(), summary.seconds());
        return List.of(
                name,
                outcomes.count(),
                outcomes.errors(),
                outcomes.count() / summary.seconds(),
                ok.mean(),
                ok.p50(),
                ok.p90(),
                ok.p95(),
                ok.p99(),
                ok.max());
    }

    private static String errors(Outcomes outcomes) {
        return outcomes.errors() == 0
                ? "No errors."
                : outcomes.failures().entrySet().stream()
                        .map(kind -> Numbers.counted(kind.getValue().count(), "error") + " of kind " + kind.getKey())
                        .collect(Collectors.joining(", ", "", "."));
    }

    private List<Chart> charts(LabelRow row) {
        Map<Long, CoarseOutcomes> own = timelines.of(row.role(), row.label());
        List<Moment> moments = buckets.stream()
                .map(bucket -> moment(own.getOrDefault(bucket.getKey(), NO_SAMPLES), bucket.getValue()))
                .toList();
        LimitLines limits = LimitLines.of(summary, row.name());
        List<Chart> charts = new ArrayList<>(SampleCharts.overTime(times, moments, limits));
        charts.addAll(SampleCharts.spread(row.outcomes(), limits));
        return charts;
    }

    private static Moment moment(CoarseOutcomes outcomes, Span active) {
        return new Moment(
                active.seconds(),
                outcomes.successes(),
                outcomes.errors(),
                outcomes.percentile(50),
                outcomes.percentile(95),
                outcomes.percentile(99));
    }
}
