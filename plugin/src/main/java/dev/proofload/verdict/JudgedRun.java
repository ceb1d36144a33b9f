package dev.proofload.verdict;

import dev.proofload.results.Metric;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.intervals.FaultWindows;
import dev.proofload.results.intervals.Slice;
import dev.proofload.results.measures.Measures;
import dev.proofload.results.sections.Section;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/**
 * The parts of a run that its limits are about.
 *
 * @param counted for limits on errors and counts: without the errors that faults excuse
 * @param timed for limits on time and throughput: without the faults' windows and recoveries
 */
public record JudgedRun(Slice counted, Slice timed) {
    public static FaultWindows.Reading faultsOf(Aggregate aggregate, List<Limit> limits) {
        return aggregate.faults().read(limitsRecovery(limits));
    }

    public static boolean limitsRecovery(List<Limit> limits) {
        return limits.stream().anyMatch(limit -> limit.metric().equals(FaultWindows.RECOVERY));
    }

    static JudgedRun of(Aggregate aggregate, List<Limit> limits) {
        if (aggregate.faults().isEmpty()) {
            return whole(aggregate.measured());
        }
        FaultWindows.Reading faults = faultsOf(aggregate, limits);
        return new JudgedRun(faults.excuseIn(aggregate.measured()), faults.undisturbed());
    }

    static JudgedRun whole(Slice slice) {
        return new JudgedRun(slice, slice);
    }

    boolean hasFaults() {
        return !timed.equals(counted);
    }

    /** The figures of the features' timers, and their rates, outside the faults. Capacity leaves those out by itself. */
    Map<Metric, Double> timedMetrics(RunInfo info, List<Section> sections) {
        if (!hasFaults()) {
            return Map.of();
        }
        Measures measures = counted.tally().measures();
        Map<Metric, Double> metrics = Breakpoint.metricsAt(
                timed,
                info,
                sections.stream()
                        .filter(section -> !(section instanceof CapacitySection))
                        .toList());
        metrics.keySet()
                .removeIf(metric -> metric.unit() != Metric.Unit.PER_SECOND
                        && measures.distribution(StringUtils.substringBeforeLast(metric.name(), "."))
                                        .count()
                                == 0);
        return metrics;
    }
}
