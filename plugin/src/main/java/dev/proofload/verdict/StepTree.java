package dev.proofload.verdict;

import dev.proofload.results.Role;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.intervals.LabelTimelines;
import dev.proofload.results.measures.RunOutline.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A run's labels in the order of its journey, each under its transaction. A label that is used in several stands in each. */
public final class StepTree {
    private final IdentityHashMap<Node, List<LabelRow>> labels = new IdentityHashMap<>();
    private final List<Entry> entries = new ArrayList<>();

    /** A label, with the number of transactions around it. */
    public record Entry(LabelRow row, int depth) {}

    private StepTree() {}

    /** Labels that the plan does not explain, such as a script's, come last, as they first occurred. */
    public static List<Entry> of(Aggregate aggregate) {
        List<Node> steps = aggregate.outline().steps();
        List<Node> nodes = steps.stream().flatMap(StepTree::flattened).toList();
        StepTree tree = new StepTree();
        List<LabelRow> unplaced = new ArrayList<>();
        for (LabelRow row : asTheyOccurred(aggregate)) {
            List<Node> places = placesOf(row, nodes);
            places.forEach(node -> tree.labels
                    .computeIfAbsent(node, absent -> new ArrayList<>())
                    .add(row));
            if (places.isEmpty()) {
                unplaced.add(row);
            }
        }
        tree.list(steps, 0);
        unplaced.forEach(row -> tree.entries.add(new Entry(row, 0)));
        return tree.entries;
    }

    /** For a table that names each label once. */
    public static List<LabelRow> inOrder(Aggregate aggregate) {
        return of(aggregate).stream().map(Entry::row).distinct().toList();
    }

    private static List<LabelRow> asTheyOccurred(Aggregate aggregate) {
        LabelTimelines timelines = aggregate.labelTimelines();
        return LabelRow.of(aggregate.measured().tally()).stream()
                .sorted(Comparator.comparing((LabelRow row) -> row.role() == Role.BACKGROUND)
                        .thenComparing(
                                row -> timelines.of(row.role(), row.label()).firstKey()))
                .toList();
    }

    /** The steps of that very name, or else the one whose name has the most text in common with it. */
    private static List<Node> placesOf(LabelRow row, List<Node> nodes) {
        List<Node> named = nodes.stream()
                .filter(node -> node.role() == row.role() && node.name().equals(row.label()))
                .toList();
        return !named.isEmpty()
                ? named
                : nodes.stream()
                        .filter(node -> node.role() == row.role() && node.mayBe(row.label()))
                        .max(Comparator.comparingInt(
                                node -> String.join("", node.pattern()).length()))
                        .stream()
                        .toList();
    }

    private void list(List<Node> siblings, int depth) {
        Map<LabelRow, List<Node>> children = new LinkedHashMap<>();
        gather(siblings, children);
        children.forEach((row, below) -> {
            entries.add(new Entry(row, depth));
            list(below, depth + 1);
        });
    }

    /** The steps of a transaction that never ended take its place. Those of one with several labels follow the last. */
    private void gather(List<Node> siblings, Map<LabelRow, List<Node>> children) {
        for (Node node : siblings) {
            List<Node> below = null;
            for (LabelRow row : labels.getOrDefault(node, List.of())) {
                below = children.computeIfAbsent(row, absent -> new ArrayList<>());
            }
            if (below == null) {
                gather(node.children(), children);
            } else {
                below.addAll(node.children());
            }
        }
    }

    private static Stream<Node> flattened(Node node) {
        return Stream.concat(Stream.of(node), node.children().stream().flatMap(StepTree::flattened));
    }
}
