package dev.proofload.invariants;

import dev.proofload.invariants.InvariantMeasures.Declaration;
import dev.proofload.invariants.check.InvariantFigure;
import dev.proofload.results.Finding;
import dev.proofload.results.Metric;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.measures.Measures;
import dev.proofload.results.sections.Block;
import dev.proofload.results.sections.Section;
import dev.proofload.results.sections.SectionReport;
import dev.proofload.results.sections.TimeMark;
import dev.proofload.settings.NearMiss;
import dev.proofload.verdict.Limit;
import dev.proofload.verdict.Limits;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Whether the invariants across users held. Neither a warm-up nor a fault is an excuse, so it reads the whole run. */
public final class InvariantsSection implements Section {
    private static final String PREFIX = InvariantMeasures.FIRST_WORD + ".";

    @Override
    public Set<String> claims() {
        return Set.of(InvariantMeasures.FIRST_WORD);
    }

    @Override
    public Set<Metric> metrics() {
        return Set.of(new Metric(PREFIX + "*", Metric.Unit.COUNT));
    }

    @Override
    public Optional<String> refusal(Metric metric, Collection<String> counters) {
        if (!StringUtils.startsWithIgnoreCase(metric.name(), PREFIX)) {
            return Optional.empty();
        }
        List<Declaration> declared = Declaration.among(counters);
        String name = StringUtils.substringBefore(metric.name().substring(PREFIX.length()), ".");
        List<String> names = declared.stream().map(Declaration::name).toList();
        if (!names.contains(name)) {
            return Optional.of("there is no invariant \"" + name + "\"." + NearMiss.suggestion(name, names)
                    + " The plan declares " + (names.isEmpty() ? "none" : String.join(", ", names)));
        }
        Declaration invariant = declared.get(names.indexOf(name));
        List<String> known = InvariantReport.namesInLimits(invariant).stream()
                .map(figure -> metric(name, figure).name())
                .toList();
        if (!known.contains(metric.name())) {
            return Optional.of("there is no metric \"" + metric.name() + "\"."
                    + NearMiss.suggestion(metric.name(), known) + " Those of this " + invariant.kind() + " are "
                    + String.join(", ", known));
        }
        return invariant.unasked().stream()
                .filter(figure -> metric.equals(metric(name, figure)))
                .findFirst()
                .map(figure -> figure + " is measured only for an invariant with "
                        + (figure == InvariantFigure.BELOW_MIN ? "a min" : "conserved: true"));
    }

    @Override
    public Optional<SectionReport> analyse(Aggregate aggregate, RunInfo info) {
        Measures whole = aggregate.whole().tally().measures();
        List<Declaration> declared = Declaration.among(whole.counters().keySet());
        if (declared.isEmpty()) {
            return Optional.empty();
        }
        List<Limit> limits = Limits.parse(info.limits());
        List<InvariantReport> reports = declared.stream()
                .map(invariant ->
                        new InvariantReport(invariant, new InvariantMeasures(invariant.name(), whole), limits))
                .toList();
        Map<String, Object> figures = new LinkedHashMap<>();
        Map<Metric, Double> metrics = new HashMap<>();
        List<Finding> findings = new ArrayList<>();
        List<Block> blocks = new ArrayList<>();
        List<TimeMark> marks = new ArrayList<>();
        for (InvariantReport report : reports) {
            figures.put(report.name(), report.figures());
            report.numbers()
                    .forEach((figure, value) -> metrics.put(metric(report.name(), figure), value.doubleValue()));
            findings.addAll(report.findings());
            report.stories().forEach(story -> {
                blocks.addAll(StoryForms.blocks(report.name(), story));
                StoryForms.mark(report.name(), story).ifPresent(marks::add);
            });
        }
        blocks.add(new Block.Text("These checks assume that only this run changed the invariants' keys. An operation"
                + " with an unknown outcome may or may not have taken effect, and both are allowed."));
        Block.Table table = new Block.Table(
                "Invariants",
                List.of("Invariant", "Kind", "Acknowledged", "Refused", "Unknown", "Checked", "Result"),
                reports.stream().map(InvariantReport::row).toList());
        return Optional.of(new SectionReport(
                "invariants",
                "Invariants",
                headline(reports),
                figures,
                metrics,
                findings,
                List.of(table),
                blocks,
                marks));
    }

    static Metric metric(String invariant, Object figure) {
        return new Metric(PREFIX + invariant + "." + figure, Metric.Unit.COUNT);
    }

    private static String headline(List<InvariantReport> reports) {
        String states = reports.stream()
                .collect(Collectors.groupingBy(
                        InvariantReport::state,
                        LinkedHashMap::new,
                        Collectors.mapping(InvariantReport::name, Collectors.joining(", "))))
                .entrySet()
                .stream()
                .map(state -> state.getKey() + ": " + state.getValue())
                .collect(Collectors.joining("; "));
        return "Invariants " + states + ". The checks assume that only this run changed their keys.";
    }
}
