package dev.proofload.verdict;

import dev.proofload.results.Finding;
import dev.proofload.results.Numbers;
import dev.proofload.results.Role;
import dev.proofload.results.measures.Outcomes;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Field;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Runs side by side, each against the first. Without a tolerance it only describes; with one it is a regression gate.
 *
 * @param changes by side, then by label; the first side has none
 * @param figures by side, as the tolerance judges them; none for the first side, or without a tolerance
 * @param differing the parameters that were not the same on all sides
 */
public record Comparison(
        List<Side> sides,
        List<String> labels,
        List<Map<String, Change>> changes,
        List<List<GatedFigure>> figures,
        List<String> differing,
        OptionalDouble tolerance,
        List<Finding> findings) {

    private static final List<String> LOAD = Stream.concat(
                    Stream.of(
                                    CommonParameters.SHAPE,
                                    CommonParameters.THREAD_COUNT,
                                    CommonParameters.RATE,
                                    CommonParameters.STEPS,
                                    CommonParameters.SPIKE_USERS)
                            .map(Field::parameter),
                    Stream.of("thinkScale"))
            .toList();
    /** Mean users differ this much between runs of the same load, since a slower system keeps its users longer. */
    private static final double SAME_USERS = 1.25;

    private static final double BEYOND_CHANCE = 3;

    public static Comparison of(List<Side> sides, OptionalDouble tolerance) {
        Side base = sides.get(0);
        List<String> labels = sides.stream()
                .flatMap(side -> side.summary().labels().stream())
                .map(LabelRow::name)
                .distinct()
                .toList();
        List<String> differing = sides.stream()
                .flatMap(side -> parameters(side).keySet().stream())
                .filter(name -> sides.stream()
                        .anyMatch(side -> !Objects.equals(
                                parameters(side).get(name), parameters(base).get(name))))
                .distinct()
                .sorted()
                .toList();
        int looks = Math.max(1, labels.size() * (sides.size() - 1));
        List<Map<String, Change>> changes = new ArrayList<>(List.of(Map.of()));
        List<List<GatedFigure>> figures = new ArrayList<>(List.of(List.of()));
        List<Finding> findings = new ArrayList<>(doubts(base));
        for (Side side : sides.subList(1, sides.size())) {
            Map<String, Change> own = new LinkedHashMap<>();
            for (LabelRow before : base.labels()) {
                side.label(before.name())
                        .ifPresent(after -> own.put(
                                before.name(), Change.between(base.batches(before), side.batches(after), looks)));
            }
            changes.add(own);
            findings.addAll(doubts(side));
            List<GatedFigure> gated = new Gate(base, side, tolerance.orElse(0), looks).figures(own);
            figures.add(tolerance.isPresent() ? gated : List.of());
            findings.addAll(against(base, side, own, gated));
            if (tolerance.isPresent() && gated.stream().noneMatch(one -> one.outcome() == GatedFigure.Outcome.WORSE)) {
                findings.addAll(GateFindings.doubts(side.name(), gated));
            }
        }
        if (sides.stream().anyMatch(side -> side.runs().size() == 1)) {
            findings.add(Finding.note(
                    "single-runs",
                    "One run a side cannot show how much runs drift from one to the next. For a firmer answer, repeat"
                            + " each and join the repeats with commas."));
        }
        List<Finding> weighed = findings.stream()
                .map(found -> tolerance.isPresent() ? found : Finding.note(found.code(), found.message()))
                .sorted()
                .toList();
        return new Comparison(sides, labels, changes, figures, differing, tolerance, weighed);
    }

    public Verdict verdict() {
        return Verdict.of(findings);
    }

    private static List<Finding> against(Side base, Side side, Map<String, Change> changes, List<GatedFigure> gated) {
        List<Finding> findings = new ArrayList<>();
        Optional<String> otherLoad = otherLoad(base, side);
        otherLoad.ifPresent(how -> findings.add(Finding.inconclusive(
                "loads-differ",
                side.name() + " ran under another load than " + base.name() + " (" + how
                        + "), so its times may differ for that alone.")));
        findings.addAll(GateFindings.worse(
                side.name(),
                gated,
                changes,
                otherLoad.isPresent() ? Finding.Effect.INCONCLUSIVE : Finding.Effect.FAIL));
        List<String> missing = base.labels().stream()
                .filter(row -> row.role() != Role.BACKGROUND
                        && side.label(row.name())
                                .filter(after -> succeeded(after) || !succeeded(row))
                                .isEmpty())
                .map(LabelRow::name)
                .toList();
        if (!missing.isEmpty()) {
            findings.add(Finding.inconclusive(
                    "labels-missing",
                    side.name() + " has no successes of " + StringUtils.abbreviate(String.join(", ", missing), 300)
                            + "."));
        }
        if (base.summary().total().isSummarised() || side.summary().total().isSummarised()) {
            findings.add(Finding.inconclusive(
                    "too-little-data",
                    "Of " + side.name() + " or " + base.name() + " only sums of times are known, which cannot tell a"
                            + " change from noise. Save a row for each sample."));
        } else if (changes.values().stream().noneMatch(Change::isKnown)) {
            findings.add(Finding.inconclusive(
                    "too-little-data",
                    "No label has enough successes over time to tell a change in " + side.name()
                            + " from noise. Run for longer."));
        }
        moreErrors(base.compared().total(), side.compared().total())
                .ifPresent(shares ->
                        findings.add(Finding.fail("more-errors", side.name() + " has more errors: " + shares + ".")));
        return findings;
    }

    private static boolean succeeded(LabelRow row) {
        return row.outcomes().count() > row.outcomes().errors();
    }

    /** Times are those of successes, so a side that fails quickly would otherwise look no worse. */
    private static Optional<String> moreErrors(Outcomes before, Outcomes after) {
        double one = (double) before.errors() / before.count();
        double other = (double) after.errors() / after.count();
        double both = (double) (before.errors() + after.errors()) / (before.count() + after.count());
        double chance = Math.sqrt(both * (1 - both) * (1.0 / before.count() + 1.0 / after.count()));
        return other - one > BEYOND_CHANCE * chance
                ? Optional.of(Numbers.format(other * 100) + "% against " + Numbers.format(one * 100) + "%")
                : Optional.empty();
    }

    private static Optional<String> otherLoad(Side base, Side side) {
        if (!parameters(base).containsKey("shape") || !parameters(side).containsKey("shape")) {
            double ratio = side.users() / base.users();
            return Double.isFinite(ratio) && ratio > 0 && (ratio > SAME_USERS || ratio < 1 / SAME_USERS)
                    ? Optional.of(
                            Numbers.format(side.users()) + " users on average against " + Numbers.format(base.users()))
                    : Optional.empty();
        }
        return LOAD.stream()
                .filter(name -> !Objects.equals(
                        parameters(base).get(name), parameters(side).get(name)))
                .map(name -> name + " " + parameters(side).get(name) + " against "
                        + parameters(base).get(name))
                .findFirst();
    }

    private static List<Finding> doubts(Side side) {
        return side.summary().findings().stream()
                .filter(found -> Verdict.of(List.of(found)) == Verdict.INCONCLUSIVE)
                .limit(1)
                .map(found -> Finding.inconclusive("run-inconclusive", side.name() + ": " + found.message()))
                .toList();
    }

    private static Map<String, String> parameters(Side side) {
        return side.summary().info().parameters();
    }
}
