package dev.proofload.run.planned;

import dev.proofload.results.Example;
import dev.proofload.results.measures.Gauge;
import dev.proofload.results.measures.MeasureName;
import dev.proofload.results.measures.Measures;
import dev.proofload.run.planned.GroupMeters.Name;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One thread group's planned and actual load on all engines, as {@link GroupMeters} recorded it. */
record GroupLoad(Measures measures, String group) {
    /** In the plan's order. A run that was interrupted has none. */
    static List<GroupLoad> allIn(Measures measures) {
        return measures.names(GroupMeters.PREFIX + Name.ENGINES).stream()
                .map(name -> MeasureName.parse(name).tag(GroupMeters.GROUP))
                .sorted(Comparator.comparingInt(Integer::parseInt))
                .map(group -> new GroupLoad(measures, group))
                .toList();
    }

    long count(Name name) {
        return measures.counter(GroupMeters.measure(name, group));
    }

    double seconds(Name name) {
        return measures.gauge(GroupMeters.measure(name, group)).map(Gauge::max).orElse(0.0) / 1000;
    }

    String text(Name name) {
        return measures.examples(GroupMeters.measure(name, group)).stream()
                .map(Example::text)
                .findFirst()
                .orElse("");
    }

    long endedEarly(EarlyEnd reason) {
        return measures.counter(GroupMeters.measure(Name.ENDED_EARLY, group, reason));
    }

    /**
     * The share of the planned load that was lost for these reasons. It is no more than the group fell short by, since
     * other users may take over, and no more than those users had left to do, since others may fall short innocently.
     */
    double lost(Predicate<EarlyEnd> reasons) {
        double undone = undone(reasons);
        if (undone == 0) {
            return 0;
        }
        double done =
                Math.max(share(Name.USER_MILLIS, Name.PLANNED_USER_MILLIS), share(Name.LOOPS, Name.PLANNED_LOOPS));
        return Math.min(Math.max(0, 1 - done) * undone / undone(any -> true), undone / meanPlannedUsers());
    }

    /** The samplers that ran on no engine, in the plan's order. */
    List<String> neverRan() {
        return measures.names(GroupMeters.measure(Name.NOT_RUN, group) + ";").stream()
                .filter(name -> measures.counter(name) == count(Name.ENGINES))
                .map(MeasureName::parse)
                .sorted(Comparator.comparingInt(name -> Integer.parseInt(name.tag("position"))))
                .map(name -> name.tag(GroupMeters.SAMPLER))
                .toList();
    }

    private double undone(Predicate<EarlyEnd> reasons) {
        return Stream.of(EarlyEnd.values())
                        .filter(reasons)
                        .mapToLong(reason -> measures.counter(GroupMeters.measure(Name.UNDONE, group, reason)))
                        .sum()
                / GroupMeters.WHOLE_USER;
    }

    private double meanPlannedUsers() {
        double seconds = seconds(Name.PLANNED_MILLIS);
        return seconds > 0 ? count(Name.PLANNED_USER_MILLIS) / 1000.0 / seconds : (double) count(Name.PLANNED_USERS);
    }

    private double share(Name done, Name planned) {
        return count(planned) == 0 ? 0 : (double) count(done) / count(planned);
    }
}
