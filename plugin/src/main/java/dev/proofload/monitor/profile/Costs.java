package dev.proofload.monitor.profile;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.apache.commons.lang3.StringUtils;

/** What each function cost, by itself (flat) and with all that it called (cumulative). Not safe for several threads. */
final class Costs {
    private static final int TOP = 10;
    private static final int LONGEST_NAME = 300;

    private final Map<String, Cost> byFunction = new HashMap<>();
    private double total;

    enum Kind {
        CPU("cpu", "CPU"),
        ALLOCATION("allocation", "Allocation");

        final String key;
        final String title;

        Kind(String key, String title) {
            this.key = key;
            this.title = title;
        }
    }

    private record Cost(double flat, double cumulative) {
        Cost plus(Cost other) {
            return new Cost(flat + other.flat, cumulative + other.cumulative);
        }
    }

    record Row(String function, double flatPercent, double cumulativePercent) {
        /** How a run stores it. */
        String line() {
            return String.format(Locale.ROOT, "%.3f %.3f %s", flatPercent, cumulativePercent, function);
        }

        static Row of(String line) {
            String[] parts = line.split(" ", 3);
            return new Row(parts[2], Double.parseDouble(parts[0]), Double.parseDouble(parts[1]));
        }
    }

    /** The stack has the running function first. One that recurs counts once. */
    void addStack(List<String> stack, double weight) {
        if (!stack.isEmpty()) {
            addFunction(stack.get(0), weight, 0);
            stack.stream().distinct().forEach(function -> addFunction(function, 0, weight));
        }
    }

    void addFunction(String function, double flat, double cumulative) {
        byFunction.merge(function, new Cost(flat, cumulative), Cost::plus);
        total += flat;
    }

    List<Row> top(ToDoubleFunction<Row> share) {
        return byFunction.entrySet().stream()
                .map(each -> new Row(
                        StringUtils.abbreviate(StringUtils.normalizeSpace(each.getKey()), LONGEST_NAME),
                        100 * each.getValue().flat() / total,
                        100 * each.getValue().cumulative() / total))
                .filter(row -> share.applyAsDouble(row) > 0)
                .sorted(Comparator.comparingDouble(share).reversed().thenComparing(Row::function))
                .limit(TOP)
                .toList();
    }
}
