package dev.proofload.results.measures;

import dev.proofload.results.Role;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** Where a run sent its load, and how its steps follow one another. Mergeable; not safe for several threads. */
public final class RunOutline {
    public static final int MOST_TARGETS = 20;
    private static final int MOST_JOURNEYS = 8;

    private final SortedSet<String> targets = new TreeSet<>();
    private final List<List<Node>> journeys = new ArrayList<>();

    /**
     * A sampler, or a transaction with what it holds.
     *
     * @param pattern for a name with variables, what its labels start and end with; otherwise empty
     */
    public record Node(Role role, String name, List<String> pattern, List<Node> children) {
        /** Whether the name's variables may have made this label. */
        public boolean mayBe(String label) {
            return !pattern.isEmpty() && label.startsWith(pattern.get(0)) && label.endsWith(pattern.get(1));
        }
    }

    public void addTarget(String address) {
        targets.add(address);
        if (targets.size() > MOST_TARGETS) {
            targets.remove(targets.last());
        }
    }

    /** Engines give the same steps, and files of different plans give different ones. */
    public void addJourney(List<Node> steps) {
        if (!steps.isEmpty() && !journeys.contains(steps)) {
            journeys.add(steps);
            journeys.sort(Comparator.comparing(List::toString));
            if (journeys.size() > MOST_JOURNEYS) {
                journeys.remove(MOST_JOURNEYS);
            }
        }
    }

    public void add(RunOutline other) {
        other.targets.forEach(this::addTarget);
        other.journeys.forEach(this::addJourney);
    }

    public List<String> targets() {
        return List.copyOf(targets);
    }

    public List<Node> steps() {
        return journeys.stream().flatMap(List::stream).toList();
    }
}
