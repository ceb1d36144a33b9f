package dev.proofload.verdict;

import dev.proofload.results.Finding;
import dev.proofload.results.Finding.Effect;
import dev.proofload.results.Numbers;
import dev.proofload.verdict.GatedFigure.Figure;
import dev.proofload.verdict.GatedFigure.Outcome;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Puts one side's gated figures into words. One slowdown moves several figures, and is reported once. */
final class GateFindings {
    private static final int FIGURES_NAMED = 6;

    private GateFindings() {}

    static List<Finding> worse(String side, List<GatedFigure> figures, Map<String, Change> changes, Effect effect) {
        List<Finding> findings = new ArrayList<>();
        Set<String> slower = new HashSet<>();
        List<GatedFigure> worse = with(Outcome.WORSE, figures);
        boolean totalFell = worse.stream()
                .anyMatch(
                        one -> one.figure() == Figure.THROUGHPUT && one.label().isEmpty());
        for (GatedFigure one : worse) {
            if (one.figure() == Figure.THROUGHPUT) {
                if (!totalFell || one.label().isEmpty()) {
                    findings.add(new Finding(effect, "lower-throughput", moved(one, side)));
                }
            } else if ((!one.label().isEmpty() || slower.isEmpty()) && slower.add(one.label())) {
                Change change = changes.getOrDefault(one.label(), Change.UNKNOWN);
                findings.add(new Finding(
                        effect,
                        "slower",
                        one.figure() == Figure.TYPICAL ? typical(one, change, side) : moved(one, side)));
            }
        }
        return findings;
    }

    static List<Finding> doubts(String side, List<GatedFigure> figures) {
        List<Finding> findings = new ArrayList<>();
        List<GatedFigure> noisy = with(Outcome.TOO_NOISY, figures);
        List<GatedFigure> few = with(Outcome.FEW_SAMPLES, figures);
        if (!noisy.isEmpty()) {
            findings.add(Finding.inconclusive(
                    "too-noisy",
                    "In " + side + ", noise hides whether these are within the tolerance: " + named(noisy)
                            + ". Run for longer, with a warm-up and on a quiet machine, or give more repeats."));
        }
        if (!few.isEmpty()) {
            findings.add(Finding.note(
                    "few-samples",
                    "In " + side + ", these rest on too few samples to be shown within the tolerance, and only a"
                            + " large change would have counted: " + named(few) + "."));
        }
        return findings;
    }

    private static String typical(GatedFigure one, Change change, String side) {
        return "\"" + one.label() + "\" is " + Numbers.format(change.percent()) + "% slower in " + side + " (between "
                + Numbers.format(change.low()) + "% and " + Numbers.format(change.high()) + "%).";
    }

    private static String moved(GatedFigure one, String side) {
        return "In " + side + ", " + name(one) + " went " + fromTo(one) + " (" + one.evidence() + ").";
    }

    private static String named(List<GatedFigure> figures) {
        return figures.stream()
                        .limit(FIGURES_NAMED)
                        .map(one -> name(one) + " (" + fromTo(one) + ")")
                        .collect(Collectors.joining(", "))
                + (figures.size() > FIGURES_NAMED ? " and " + (figures.size() - FIGURES_NAMED) + " more" : "");
    }

    private static String name(GatedFigure one) {
        String figure = switch (one.figure()) {
            case TYPICAL -> "typical time";
            case THROUGHPUT -> "successful throughput";
            case P95, P99 -> one.figure().toString();
        };
        return one.label().isEmpty() ? "the total's " + figure : "the " + figure + " of \"" + one.label() + "\"";
    }

    private static String fromTo(GatedFigure one) {
        return "from " + Numbers.format(one.before(), one.unit()) + " to " + Numbers.format(one.after(), one.unit());
    }

    private static List<GatedFigure> with(Outcome outcome, List<GatedFigure> figures) {
        return figures.stream().filter(one -> one.outcome() == outcome).toList();
    }
}
