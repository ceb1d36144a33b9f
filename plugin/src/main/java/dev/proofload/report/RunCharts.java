package dev.proofload.report;

import dev.proofload.report.SampleCharts.Moment;
import dev.proofload.results.Numbers;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.intervals.Timeline;
import dev.proofload.results.intervals.Timeline.Point;
import dev.proofload.results.measures.Figures;
import dev.proofload.results.measures.Stats;
import dev.proofload.results.sections.Block;
import dev.proofload.results.sections.Block.Chart;
import dev.proofload.results.sections.Block.Series;
import dev.proofload.results.sections.TimeMark;
import dev.proofload.verdict.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A run's totals over time, and what is marked on every such chart. */
final class RunCharts {
    /** The run's first and last scraps of a bucket would give rates that mean nothing. */
    static final double LEAST_SHARE_OF_BUCKET = 0.3;

    private static final int MOST_MARKS = 1000;

    private final List<Point> points;
    private final List<Stats> totals;
    private final long origin;

    RunCharts(Aggregate aggregate) {
        List<Point> all = aggregate.timeline().points();
        origin = Timeline.origin(all);
        points = all.stream()
                .filter(point -> point.slice().seconds() * 1000 >= point.widthMillis() * LEAST_SHARE_OF_BUCKET)
                .toList();
        totals = points.stream()
                .map(point ->
                        Stats.of(point.slice().tally().total(), point.slice().seconds()))
                .toList();
    }

    List<Block> overTime(Summary summary) {
        if (points.size() < 2
                || summary.total().isSummarised()
                || totals.stream().allMatch(total -> total.all().count() == 0)) {
            return List.of();
        }
        List<Moment> moments = IntStream.range(0, points.size())
                .mapToObj(at -> {
                    Figures ok = totals.get(at).ok();
                    double seconds = points.get(at).slice().seconds();
                    return new Moment(seconds, ok.count(), totals.get(at).errors(), ok.p50(), ok.p95(), ok.p99());
                })
                .toList();
        List<Block> charts = new ArrayList<>(SampleCharts.overTime(times(), moments, LimitLines.of(summary, "")));
        List<Double> users = points.stream().map(point -> point.slice().users()).toList();
        if (users.stream().anyMatch(live -> live > 0)) {
            charts.add(new Chart("Users", Chart.TIME, "", times(), List.of(new Series("users", users))));
        }
        return charts;
    }

    List<ReportPage.Band> marks(Summary summary) {
        List<TimeMark> marks = new ArrayList<>();
        marks.add(new TimeMark(
                TimeMark.Kind.WARM_UP, "warm-up", summary.aggregate().warmUp().active()));
        summary.sections().forEach(section -> marks.addAll(section.marks()));
        summary.aggregate()
                .steps()
                .forEach((step, slice) -> marks.add(
                        new TimeMark(TimeMark.Kind.LEVEL, Numbers.counted(step.users(), "user"), slice.active())));
        return marks.stream()
                .filter(mark -> !mark.span().isEmpty())
                .limit(MOST_MARKS)
                .map(mark -> new ReportPage.Band(
                        mark.kind().toString(),
                        ReportPage.shortened(mark.name()),
                        secondsAt(mark.span().from()),
                        secondsAt(mark.span().to())))
                .toList();
    }

    /** Where each point's load began. */
    List<Double> times() {
        return Timeline.seconds(points, origin);
    }

    /** Negative before the measured load. */
    double secondsAt(long epochMillis) {
        return (epochMillis - origin) / 1000.0;
    }

    List<Double> ofSuccesses(Function<Figures, Double> figure) {
        return totals.stream().map(Stats::ok).map(figure).toList();
    }
}
