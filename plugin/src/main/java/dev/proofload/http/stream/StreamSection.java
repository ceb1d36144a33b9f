package dev.proofload.http.stream;

import dev.proofload.http.HttpSection;
import dev.proofload.results.Finding;
import dev.proofload.results.Metric;
import dev.proofload.results.Numbers;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.measures.Figures;
import dev.proofload.results.measures.Measures;
import dev.proofload.results.sections.Block;
import dev.proofload.results.sections.Section;
import dev.proofload.results.sections.SectionReport;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import org.apache.commons.lang3.StringUtils;

/** Counts over the whole run and times over its measured part, each of which a limit may name. */
abstract class StreamSection implements Section {
    private final String name;
    private final String title;
    private final List<StreamMeasure> counts;
    private final List<StreamMeasure> times;

    /** The first count says whether the run used the feature. */
    StreamSection(String name, String title, List<StreamMeasure> counts, List<StreamMeasure> times) {
        this.name = name;
        this.title = title;
        this.counts = counts;
        this.times = times;
    }

    List<Finding> findings(Measures whole, RunInfo info) {
        return List.of();
    }

    @Override
    public Set<String> claims() {
        return Set.of(name);
    }

    @Override
    public Set<Metric> metrics() {
        Set<Metric> all = new HashSet<>();
        counts.forEach(count -> all.add(new Metric(count.name(), Metric.Unit.COUNT)));
        times.forEach(time -> HttpSection.FIGURES.keySet().forEach(figure -> all.add(metric(time, figure))));
        return all;
    }

    @Override
    public Optional<SectionReport> analyse(Aggregate aggregate, RunInfo info) {
        Measures whole = aggregate.whole().tally().measures();
        if (whole.counter(counts.get(0).name()) == 0) {
            return Optional.empty();
        }
        Map<String, Object> figures = new LinkedHashMap<>();
        Map<Metric, Double> metrics = new HashMap<>();
        StringJoiner headline = new StringJoiner(", ", title + ": ", ".");
        for (StreamMeasure count : counts) {
            long value = whole.counter(count.name());
            figures.put(StringUtils.substringAfter(count.name(), "."), value);
            metrics.put(new Metric(count.name(), Metric.Unit.COUNT), (double) value);
            if (value > 0) {
                headline.add(Numbers.counted(value, count.titleOfOne(), count.title()));
            }
        }
        List<List<Object>> rows = new ArrayList<>();
        for (StreamMeasure time : times) {
            Figures found = HttpSection.timesOf(time.name(), aggregate);
            if (found.count() > 0) {
                figures.put(StringUtils.substringAfter(time.name(), "."), found);
                HttpSection.FIGURES.forEach(
                        (figure, value) -> metrics.put(metric(time, figure), value.applyAsDouble(found)));
                rows.add(HttpSection.row(time.title(), found));
            }
        }
        Block.Table table =
                new Block.Table(title + " (ms)", List.of("Time", "Count", "Mean", "p50", "p95", "p99", "Max"), rows);
        return Optional.of(new SectionReport(
                name,
                title,
                headline.toString(),
                figures,
                metrics,
                findings(whole, info),
                rows.isEmpty() ? List.of() : List.of(table),
                List.of()));
    }

    private static Metric metric(StreamMeasure time, String figure) {
        return new Metric(time.name() + "." + figure, Metric.Unit.MILLIS);
    }
}
