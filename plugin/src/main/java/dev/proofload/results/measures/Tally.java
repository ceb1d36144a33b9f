package dev.proofload.results.measures;

import dev.proofload.results.Finding;
import dev.proofload.results.Role;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Everything counted over some stretch of a run. Merging is associative and commutative. Not safe for several threads. */
public final class Tally {
    private static final int FINDINGS_PER_CODE = 5;

    private final Map<Role, SortedMap<String, Outcomes>> labels = new EnumMap<>(Role.class);
    private final Measures measures = new Measures();
    private final SortedSet<Finding> findings = new TreeSet<>();
    private final Causes causes = new Causes();
    private final RunOutline outline = new RunOutline();

    /** The label's outcomes, to record into. */
    public Outcomes label(Role role, String label) {
        return labels.computeIfAbsent(role, absent -> new TreeMap<>()).computeIfAbsent(label, absent -> new Outcomes());
    }

    public SortedMap<String, Outcomes> labels(Role role) {
        return Collections.unmodifiableSortedMap(labels.getOrDefault(role, Collections.emptySortedMap()));
    }

    /** All samplers together: no transactions and no background traffic. */
    public Outcomes total() {
        Outcomes total = new Outcomes();
        labels(Role.SAMPLER).values().forEach(total::add);
        return total;
    }

    public Measures measures() {
        return measures;
    }

    public Causes causes() {
        return causes;
    }

    public RunOutline outline() {
        return outline;
    }

    /** Only a few findings of one code are kept, since a thousand users tend to meet the same thing. One more shows the cut. */
    public void report(Finding finding) {
        findings.add(finding);
        List<Finding> alike = findings.stream()
                .filter(other -> other.code().equals(finding.code()))
                .toList();
        if (alike.size() > FINDINGS_PER_CODE + 1) {
            findings.remove(alike.get(FINDINGS_PER_CODE + 1));
        }
    }

    public List<Finding> findings() {
        return List.copyOf(findings);
    }

    /** The first few of each code. Where there were more, the last one says so. */
    public List<Finding> findingsToShow() {
        List<Finding> shown = new ArrayList<>();
        for (List<Finding> alike : findings.stream()
                .collect(Collectors.groupingBy(Finding::code, TreeMap::new, Collectors.toList()))
                .values()) {
            shown.addAll(alike.subList(0, Math.min(alike.size(), FINDINGS_PER_CODE)));
            if (alike.size() > FINDINGS_PER_CODE) {
                Finding last = shown.remove(shown.size() - 1);
                shown.add(new Finding(
                        last.effect(),
                        last.code(),
                        last.message() + " (There were more with this code than these " + FINDINGS_PER_CODE + ".)"));
            }
        }
        shown.sort(null);
        return shown;
    }

    /** Removes the findings, for a caller that reports them in other words. */
    public List<Finding> takeFindings() {
        List<Finding> taken = findings();
        findings.clear();
        return taken;
    }

    public void add(Tally other) {
        other.labels.forEach((role, byName) ->
                byName.forEach((name, outcomes) -> label(role, name).add(outcomes)));
        measures.add(other.measures);
        other.findings.forEach(this::report);
        causes.add(other.causes);
        outline.add(other.outline);
    }

    /** Takes out these errors, as if their samples had never run. */
    public void forget(Map<Cause, Long> errors) {
        errors.forEach((cause, count) -> {
            label(cause.role(), cause.label()).forget(cause.kind(), count);
            causes.forget(cause, count);
        });
        causes.keepOnly(cause -> labels(cause.role())
                .getOrDefault(cause.label(), new Outcomes())
                .failures()
                .containsKey(cause.kind()));
    }

    public void pack() {
        labels.values().forEach(byName -> byName.values().forEach(Outcomes::pack));
        measures.pack();
    }

    /** Adds the other's samplers under one nameless label, for a chart or a level that needs only the total. */
    public void addTotals(Tally other) {
        other.labels(Role.SAMPLER).values().forEach(label(Role.SAMPLER, "")::add);
        measures.add(other.measures);
    }
}
