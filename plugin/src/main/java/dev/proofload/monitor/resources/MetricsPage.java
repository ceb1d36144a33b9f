package dev.proofload.monitor.resources;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** One answer in Prometheus's text format or OpenMetrics. A line is taken apart only when it is asked for. For one thread. */
final class MetricsPage {
    private static final Pattern NAME = Pattern.compile("\\s*+([a-zA-Z_:][\\w:]*+)(?=\\s*+\\{|\\s++[-+\\d.NI])");
    private static final Pattern LABEL = Pattern.compile("\\G[\\s,]*+(\\w++)\\s*+=\\s*+\"((?:[^\"\\\\]++|\\\\.)*+)\"");
    private static final Pattern TYPE = Pattern.compile("(?i)\\s*+#\\s*+TYPE\\s++(\\S++)\\s++(\\w++)");
    private static final Pattern END_OF_LABELS = Pattern.compile("[\\s,]*+}");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");

    private final Map<String, List<String>> restsByName = new HashMap<>();
    private final Set<String> gauges = new HashSet<>();
    private final Set<String> counters = new HashSet<>();

    record Sample(Map<String, String> labels, double value) {
        String label(String name) {
            return labels.getOrDefault(name, "");
        }
    }

    /** Labels in braces, and where the text goes on after them. */
    record Labels(Map<String, String> values, int end) {
        /** Empty unless the text has well-formed labels from its opening brace at {@code from}. */
        static Optional<Labels> read(String text, int from) {
            Map<String, String> values = new TreeMap<>();
            String inside = text.substring(from + 1);
            Matcher label = LABEL.matcher(inside);
            int end = 0;
            while (label.find()) {
                values.put(
                        label.group(1),
                        ESCAPE.matcher(label.group(2))
                                .replaceAll(found -> found.group(1).equals("n") ? "\n" : "$1"));
                end = label.end();
            }
            Matcher closing = END_OF_LABELS.matcher(inside).region(end, inside.length());
            return closing.lookingAt() ? Optional.of(new Labels(values, from + 1 + closing.end())) : Optional.empty();
        }
    }

    MetricsPage(String text) {
        for (String line : StringUtils.split(StringUtils.removeStart(text, "\uFEFF"), '\n')) {
            Matcher name = NAME.matcher(line);
            if (name.lookingAt()) {
                restsByName
                        .computeIfAbsent(name.group(1), absent -> new ArrayList<>())
                        .add(line.substring(name.end()).strip());
            } else {
                declare(TYPE.matcher(line));
            }
        }
    }

    private MetricsPage() {}

    /** The series whose names start so. */
    MetricsPage only(String prefix) {
        MetricsPage part = new MetricsPage();
        restsByName.forEach((name, rests) -> {
            if (name.startsWith(prefix)) {
                part.restsByName.put(name, rests);
            }
        });
        return part;
    }

    boolean isEmpty() {
        return restsByName.keySet().stream()
                .noneMatch(name -> samples(name).findAny().isPresent());
    }

    Set<String> names() {
        return restsByName.keySet();
    }

    /** As declared; where nothing is, by the endings that counters have. */
    boolean isCounter(String name) {
        return !gauges.contains(name)
                && (counters.contains(name) || StringUtils.endsWithAny(name, "_total", "_count", "_sum"));
    }

    /** Whether it is a summary or a histogram. */
    boolean isDistribution(String name) {
        return !gauges.contains(name)
                && !counters.contains(name)
                && Stream.of(name + "_sum", name + "_count").allMatch(part -> has(part) && isCounter(part));
    }

    boolean has(String name) {
        return restsByName.containsKey(name);
    }

    /** Those of the first of these names that the page has. A value that is not a finite number is left out. */
    Stream<Sample> samples(String... names) {
        return Stream.of(names)
                .filter(this::has)
                .limit(1)
                .flatMap(name -> restsByName.getOrDefault(name, List.of()).stream())
                .flatMap(rest -> sample(rest).stream());
    }

    /** NaN when there is none. */
    double sum(String... names) {
        return sum(sample -> true, names);
    }

    double sum(Predicate<Sample> wanted, String... names) {
        return samples(names)
                .filter(wanted)
                .mapToDouble(Sample::value)
                .reduce(Double::sum)
                .orElse(Double.NaN);
    }

    /** The first that is a number. */
    static double either(double... values) {
        return DoubleStream.of(values).filter(Double::isFinite).findFirst().orElse(Double.NaN);
    }

    private void declare(Matcher type) {
        if (type.lookingAt()) {
            switch (type.group(2).toLowerCase(Locale.ROOT)) {
                case "counter" -> counters.add(type.group(1));
                case "gauge" -> gauges.add(type.group(1));
                case "histogram" -> counters.add(type.group(1) + "_bucket");
                default -> {}
            }
        }
    }

    private static Optional<Sample> sample(String rest) {
        Optional<Labels> labels = rest.startsWith("{") ? Labels.read(rest, 0) : Optional.of(new Labels(Map.of(), 0));
        return labels.map(found -> {
                    String[] words = StringUtils.split(rest.substring(found.end()));
                    double value = words.length == 0 ? Double.NaN : NumberUtils.toDouble(words[0], Double.NaN);
                    return new Sample(found.values(), value);
                })
                .filter(sample -> Double.isFinite(sample.value()));
    }
}
