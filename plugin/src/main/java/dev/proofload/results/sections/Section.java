package dev.proofload.results.sections;

import dev.proofload.results.Metric;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.measures.Measures;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;

/**
 * A feature's reading of its own {@link Measures}. It is a pure function of the run's data, so it serves a live run and
 * a stored one alike. Implementations are listed in {@code META-INF/services}, in the order of the report.
 */
public interface Section {
    /**
     * The first words of the measures that it reads, such as {@code mqtt} for {@code mqtt.lost}. A run with a measure that no
     * section claims cannot pass.
     */
    Set<String> claims();

    /** The metrics that limits may name, known before any load so that a misspelt one is refused. */
    default Set<Metric> metrics() {
        return Set.of();
    }

    /**
     * Why a limit cannot name this metric, where that depends on the plan. It is asked when every element has been
     * prepared, with the names of the run's counters.
     */
    default Optional<String> refusal(Metric metric, Collection<String> counters) {
        return Optional.empty();
    }

    /** The names of counts that, like times and rates, prove nothing when the generator was the limit. */
    default Set<String> metricsTheGeneratorCanBreak() {
        return Set.of();
    }

    /** Empty when the run did not use the feature. */
    Optional<SectionReport> analyse(Aggregate aggregate, RunInfo info);

    static List<Section> all() {
        return ServiceLoader.load(Section.class, Section.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .toList();
    }

    /** Whether a metric of this section tells of one level of load, as times do, and not of the whole run. */
    default boolean isOfALevel(Metric metric) {
        return metric.isSpeed();
    }

    /** Metrics of the whole run that the feature has also found out for this level of a breakpoint search. */
    default Map<Metric, Double> checkedAtLevel(Measures level) {
        return Map.of();
    }

    /** Whether what it found out rules the level out, whatever the limits say. */
    default boolean rulesOutLevel(Measures level) {
        return false;
    }
}
