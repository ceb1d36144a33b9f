package dev.proofload.monitor.export;

import dev.proofload.results.ErrorKind;
import dev.proofload.results.Role;
import dev.proofload.results.intervals.Interval;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/** The series of what users' samples took. Not safe for several threads. */
final class SampleSeries {
    private record Key(boolean warmUp, Role role, String label) {}

    private record Times(Buckets successes, Buckets failures) {}

    private final Map<Key, Times> times = new LinkedHashMap<>();
    private final Map<ErrorKind, Long> errors = new EnumMap<>(ErrorKind.class);
    private long receivedBytes;
    private long sentBytes;

    void add(Interval interval) {
        for (Role role : Role.values()) {
            interval.tally().labels(role).forEach((label, outcomes) -> {
                // Both outcomes exist from the start, since rate() cannot see a series' first increase.
                Times own = times.computeIfAbsent(
                        new Key(interval.warmUp(), role, label), absent -> new Times(new Buckets(), new Buckets()));
                own.successes().add(outcomes.ok());
                own.failures().add(outcomes.failed());
                if (role == Role.SAMPLER && !interval.warmUp()) {
                    outcomes.failures().forEach((kind, failures) -> errors.merge(kind, failures.count(), Long::sum));
                    receivedBytes += outcomes.receivedBytes();
                    sentBytes += outcomes.sentBytes();
                }
            });
        }
    }

    void addTo(Families families) {
        times.forEach((key, own) -> {
            String name = (key.warmUp() ? "warm_up_" : "") + (key.role() == Role.SAMPLER ? "response" : key.role());
            String help =
                    "Times of " + key.role() + " results " + (key.warmUp() ? "during" : "after") + " the warm-up.";
            own.successes().addTo(families, name, help, labels(key, "success"));
            own.failures().addTo(families, name, help, labels(key, "failure"));
        });
        for (ErrorKind kind : ErrorKind.values()) {
            double count = (double) errors.getOrDefault(kind, 0L);
            families.counter("errors", "Failed samples after the warm-up.", Map.of("kind", kind.toString()), count);
        }
        families.counter("received_bytes", "Bytes received after the warm-up.", Map.of(), (double) receivedBytes);
        families.counter("sent_bytes", "Bytes sent after the warm-up.", Map.of(), (double) sentBytes);
    }

    private static Map<String, String> labels(Key key, String outcome) {
        return new TreeMap<>(Map.of("label", key.label(), "outcome", outcome));
    }
}
