package dev.proofload.results.measures;

import dev.proofload.results.Example;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The features' own data, under names that start with the section's, such as {@code mqtt.lost}. Four mergeable kinds
 * serve every feature, so none has to store or merge anything itself. Not safe for several threads.
 */
public final class Measures {
    /** Starts the name of a section's own bookkeeping, which is stored but never exported as a metric. */
    public static final String INTERNAL = "_";

    private static final int EXAMPLES_KEPT = 5;

    private final SortedMap<String, Long> counters = new TreeMap<>();
    private final SortedMap<String, Gauge> gauges = new TreeMap<>();
    private final SortedMap<String, Distribution> distributions = new TreeMap<>();
    private final SortedMap<String, SortedSet<Example>> examples = new TreeMap<>();

    public void count(String name, long amount) {
        counters.merge(name, amount, Long::sum);
    }

    public void read(String name, Gauge readings) {
        gauges.merge(name, readings, Gauge::plus);
    }

    public void time(String name, Distribution durations) {
        distributions.computeIfAbsent(name, absent -> new Distribution()).add(durations);
    }

    /** Only the earliest few of a name are kept. */
    public void illustrate(String name, Example example) {
        SortedSet<Example> kept = examples.computeIfAbsent(name, absent -> new TreeSet<>());
        kept.add(example);
        if (kept.size() > EXAMPLES_KEPT) {
            kept.remove(kept.last());
        }
    }

    public void add(Measures other) {
        other.counters.forEach(this::count);
        other.gauges.forEach(this::read);
        other.distributions.forEach(this::time);
        other.examples.forEach((name, more) -> more.forEach(example -> illustrate(name, example)));
    }

    /** Takes out the measures of such names, and adds them to the other. */
    public void moveTo(Measures other, Predicate<String> named) {
        for (String name : names("").stream().filter(named).toList()) {
            Optional.ofNullable(counters.remove(name)).ifPresent(amount -> other.count(name, amount));
            Optional.ofNullable(gauges.remove(name)).ifPresent(gauge -> other.read(name, gauge));
            Optional.ofNullable(distributions.remove(name)).ifPresent(durations -> other.time(name, durations));
            examples(name).forEach(example -> other.illustrate(name, example));
            examples.remove(name);
        }
    }

    void pack() {
        distributions.values().forEach(Distribution::pack);
    }

    public long counter(String name) {
        return counters.getOrDefault(name, 0L);
    }

    public SortedMap<String, Long> counters() {
        return Collections.unmodifiableSortedMap(counters);
    }

    public Optional<Gauge> gauge(String name) {
        return Optional.ofNullable(gauges.get(name));
    }

    public Distribution distribution(String name) {
        return distributions.getOrDefault(name, new Distribution());
    }

    public List<Example> examples(String name) {
        return List.copyOf(examples.getOrDefault(name, Collections.emptySortedSet()));
    }

    /** The names of any kind that start so, in order. */
    public List<String> names(String prefix) {
        return Stream.of(counters, gauges, distributions, examples)
                .flatMap(kind -> kind.keySet().stream())
                .filter(name -> name.startsWith(prefix))
                .distinct()
                .sorted()
                .toList();
    }
}
