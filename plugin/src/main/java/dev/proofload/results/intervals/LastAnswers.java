package dev.proofload.results.intervals;

import dev.proofload.results.ErrorKind;
import dev.proofload.results.Role;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;

/** When each sampler last succeeded, and its latest failures, whatever the order of the intervals. For one thread. */
public final class LastAnswers {
    /** Fewer failures in a row may be chance. */
    public static final int IN_A_ROW = 3;

    private final SortedMap<String, Long> lastSuccess = new TreeMap<>();
    private final SortedMap<String, NavigableMap<Long, Long>> unansweredByStart = new TreeMap<>();

    void add(Interval interval) {
        interval.tally().labels(Role.SAMPLER).forEach((label, outcomes) -> {
            if (outcomes.count() > outcomes.errors()) {
                lastSuccess.merge(label, interval.atMillis(), Math::max);
            }
            long unanswered = outcomes.errors(ErrorKind::isUnanswered);
            if (unanswered > 0 && !outcomes.isSummarised()) {
                // A timeout is counted long after it began, perhaps while the label still had successes.
                long began = interval.atMillis() - (long) outcomes.failed().min();
                NavigableMap<Long, Long> latest = unansweredByStart.computeIfAbsent(label, absent -> new TreeMap<>());
                latest.merge(began, unanswered, Long::sum);
                if (latest.size() > IN_A_ROW) {
                    latest.pollFirstEntry();
                }
            }
        });
    }

    /** The samplers that once succeeded, and then only went unanswered. */
    public List<String> stopped() {
        return lastSuccess.entrySet().stream()
                .filter(
                        success -> unansweredByStart
                                        .getOrDefault(success.getKey(), new TreeMap<>())
                                        .tailMap(success.getValue(), false)
                                        .values()
                                        .stream()
                                        .mapToLong(Long::longValue)
                                        .sum()
                                >= IN_A_ROW)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** When the interval of the sampler's last success began, or zero. */
    public long lastSuccess(String label) {
        return lastSuccess.getOrDefault(label, 0L);
    }
}
