package dev.proofload.results;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Everything counted over some stretch of a run. Merging is associative and commutative. Not safe for several threads. */
public final class Tally {
    private static final int FINDINGS_PER_CODE = 5;

    private final Map<Role, SortedMap<String, Outcomes>> labels = new EnumMap<>(Role.class);
    private final Measures measures = new Measures();
    private final SortedSet<Finding> findings = new TreeSet<>();
    private final Causes causes = new Causes();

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

    /** Only a few findings of one code are kept, since a thousand users tend to meet the same thing. */
    public void report(Finding finding) {
        findings.add(finding);
        List<Finding> alike = findings.stream()
                .filter(other -> other.code().equals(finding.code()))
                .toList();
        if (alike.size() > FINDINGS_PER_CODE) {
            findings.remove(alike.get(FINDINGS_PER_CODE));
        }
    }

    public List<Finding> findings() {
        return List.copyOf(findings);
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
    }

    void pack() {
        labels.values().forEach(byName -> byName.values().forEach(Outcomes::pack));
        measures.pack();
    }

    /** Adds the other's samplers under one nameless label, for a chart or a level that needs only the total. */
    void addTotals(Tally other) {
        other.labels(Role.SAMPLER).values().forEach(label(Role.SAMPLER, "")::add);
        measures.add(other.measures);
    }
}
