package dev.proofload.atomicity.protocol;

import dev.proofload.results.Finding;
import dev.proofload.results.Numbers;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.measures.Measures;
import dev.proofload.results.sections.Block;
import dev.proofload.results.sections.Section;
import dev.proofload.results.sections.SectionReport;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Which rules of two-phase commit one participant kept. */
public final class ProtocolSection implements Section {
    static final String CHECKED = "participant.checked.";
    static final String BROKEN = "participant.broken.";
    static final String UNREADABLE = "participant.unreadable";
    static final String SHOWN = "participant.shown";

    @Override
    public Set<String> claims() {
        return Set.of("participant");
    }

    @Override
    public Optional<SectionReport> analyse(Aggregate aggregate, RunInfo info) {
        Measures whole = aggregate.whole().tally().measures();
        List<Rule> rules = Stream.of(Rule.values())
                .filter(rule -> !whole.names(CHECKED + rule).isEmpty())
                .toList();
        if (rules.isEmpty()) {
            return Optional.empty();
        }
        Map<String, Object> figures = new LinkedHashMap<>();
        List<List<Object>> rows = new ArrayList<>();
        List<Finding> findings = new ArrayList<>();
        int kept = 0;
        for (Rule rule : rules) {
            long checked = whole.counter(CHECKED + rule);
            long broken = whole.counter(BROKEN + rule);
            figures.put(rule.toString(), new TreeMap<>(Map.of("checked", checked, "broken", broken)));
            rows.add(List.of(rule.sentence(), checked, broken));
            if (broken > 0) {
                findings.add(Finding.fail(
                        "protocol-broken",
                        "The rule " + rule + " (\"" + rule.sentence() + "\") was broken "
                                + Numbers.counted(broken, "time") + ". "
                                + whole.examples(BROKEN + rule).get(0).text()));
            } else if (checked == 0) {
                findings.add(Finding.inconclusive(
                        "rule-not-tested",
                        "The rule " + rule + " was never put to the test. Check that the participant votes yes and"
                                + " that the plan has the steps for it, or leave it out of the rules."));
            } else {
                kept++;
            }
        }
        findings.addAll(unreadable(whole));
        return Optional.of(new SectionReport(
                "participant",
                "Two-phase commit protocol",
                "The participant was seen to keep " + kept + " of " + Numbers.counted(rules.size(), "rule") + ".",
                figures,
                Map.of(),
                findings,
                List.of(new Block.Table("Rules", List.of("Rule", "Checked", "Broken"), rows)),
                List.of()));
    }

    private static List<Finding> unreadable(Measures whole) {
        if (whole.counter(UNREADABLE) > 0) {
            return List.of(Finding.inconclusive(
                    "participant-unreadable",
                    Numbers.counted(whole.counter(UNREADABLE), "read") + " failed, the first of "
                            + whole.examples(UNREADABLE).get(0).text()));
        }
        return whole.names(SHOWN).isEmpty() || whole.counter(SHOWN) > 0
                ? List.of()
                : List.of(Finding.inconclusive(
                        "participant-unreadable", "The participant never showed any write. Check how it is read."));
    }
}
