package dev.proofload.verdict;

import dev.proofload.results.Metric;
import dev.proofload.results.Metric.Unit;
import dev.proofload.results.sections.Section;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.NearMiss;
import dev.proofload.settings.Parsers;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Reads limits of the form {@code [label:] metric op value [stop after time]}. */
public final class Limits {
    private static final int LONGEST = 1000;
    private static final Pattern LIMIT = Pattern.compile("(?:(?<label>.*):)?\\s*(?<metric>\\w[\\w.-]*)\\s*"
            + "(?<operator><=|>=|==|!=|<|>)\\s*(?<value>\\d+(?:\\.\\d+)?|\\.\\d+)\\s*(?<unit>[^\\s\\d.,]*?)"
            + "(?i:\\s+stop\\s+after\\s+(?<stopAfter>\\d{1,6})\\s*(?<stopAfterUnit>s|min))?");
    private static final Pattern SEPARATOR = Pattern.compile("(?<!\\\\);|\\R");

    private record Suffix(Unit unit, long factor) {}

    private static final Map<String, Suffix> SUFFIXES = Map.of(
            "ms", new Suffix(Unit.MILLIS, 1),
            "s", new Suffix(Unit.MILLIS, 1000),
            "min", new Suffix(Unit.MILLIS, 60_000),
            "%", new Suffix(Unit.PERCENT, 1),
            "/s", new Suffix(Unit.PER_SECOND, 1),
            "mb", new Suffix(Unit.BYTES, 1 << 20),
            "gb", new Suffix(Unit.BYTES, 1 << 30));

    private Limits() {}

    /** Several limits, split by {@code ;} or by lines. A label's own semicolon is written {@code \;}. */
    public static List<Limit> parse(String text) {
        return parse(List.of(text));
    }

    public static List<Limit> parse(List<String> texts) {
        return parse(texts, Section.all());
    }

    /** Refuses a limit on something that the plan does not declare. The names of the run's counters tell what it does. */
    public static void requireKnown(List<String> texts, Collection<String> counters) {
        List<Section> sections = Section.all();
        for (Limit limit : parse(texts, sections)) {
            sections.forEach(section -> section.refusal(limit.metric(), counters)
                    .ifPresent(why -> {
                        throw unreadable(limit.text(), why);
                    }));
        }
    }

    static List<Limit> parse(List<String> texts, List<Section> sections) {
        Map<String, List<Unit>> featureUnits = sections.stream()
                .flatMap(section -> section.metrics().stream())
                .collect(Collectors.groupingBy(
                        Metric::name,
                        () -> new TreeMap<>(String.CASE_INSENSITIVE_ORDER),
                        Collectors.mapping(Metric::unit, Collectors.toList())));
        return texts.stream()
                .flatMap(SEPARATOR::splitAsStream)
                .map(String::strip)
                .filter(one -> !one.isEmpty())
                .map(one -> parseOne(one, featureUnits))
                .toList();
    }

    private static Limit parseOne(String text, Map<String, List<Unit>> featureUnits) {
        Matcher parts = LIMIT.matcher(text);
        if (text.length() > LONGEST || !parts.matches()) {
            throw unreadable(
                    text,
                    "expected [label:] metric op value, such as \"p95 < 500ms\" or \"Save order: errors < 1%\","
                            + " where op is one of < <= > >= == !=");
        }
        String label = StringUtils.stripToEmpty(parts.group("label")).replace("\\;", ";");
        String written = parts.group("metric");
        // A metric named "timer.*" stands for all that a run may turn out to have.
        String family = written.substring(0, written.indexOf('.') + 1) + "*";
        Optional<String> declared = Stream.of(written, family)
                .flatMap(wanted -> featureUnits.keySet().stream().filter(wanted::equalsIgnoreCase))
                .findFirst();
        String name = declared.map(key -> key.replace("*", StringUtils.substringAfter(written, ".")))
                .orElse(written.toLowerCase(Locale.ROOT));
        List<Unit> units = declared.map(featureUnits::get).orElseGet(() -> SampleMetrics.units(name));
        if (units.isEmpty()) {
            List<String> known = Stream.of(SampleMetrics.USUAL_NAMES, SampleMetrics.ERROR_NAMES, featureUnits.keySet())
                    .flatMap(Collection::stream)
                    .toList();
            throw unreadable(
                    text,
                    "there is no metric \"" + written + "\"." + NearMiss.suggestion(written, known)
                            + " The metrics are " + String.join(", ", known));
        }
        if (declared.isPresent() && !label.isEmpty()) {
            throw unreadable(text, name + " is about the whole run, and takes no label");
        }
        Suffix suffix = suffix(text, parts.group("unit"), name, units);
        return new Limit(
                text,
                label,
                new Metric(name, suffix.unit()),
                Parsers.oneOf(List.of(Limit.Operator.values())).apply(parts.group("operator")),
                new BigDecimal(parts.group("value"))
                        .multiply(BigDecimal.valueOf(suffix.factor()))
                        .doubleValue(),
                stopAfter(text, parts, declared.isPresent() || name.equals("count")));
    }

    private static Optional<Duration> stopAfter(String text, Matcher parts, boolean knownOnlyAtTheEnd) {
        if (parts.group("stopAfter") == null) {
            return Optional.empty();
        }
        if (knownOnlyAtTheEnd) {
            throw unreadable(text, "only a limit on response time, throughput or errors can stop a run");
        }
        long amount = Long.parseLong(parts.group("stopAfter"));
        return Optional.of(
                parts.group("stopAfterUnit").equalsIgnoreCase("s")
                        ? Duration.ofSeconds(amount)
                        : Duration.ofMinutes(amount));
    }

    /** A bare number is a count where the metric has one, and otherwise is in the summary's own unit. */
    private static Suffix suffix(String text, String written, String name, List<Unit> units) {
        Optional<Suffix> suffix = written.isEmpty()
                ? Stream.of(Unit.COUNT, Unit.MILLIS, Unit.PER_SECOND)
                        .filter(units::contains)
                        .findFirst()
                        .map(unit -> new Suffix(unit, 1))
                : Optional.ofNullable(SUFFIXES.get(written.toLowerCase(Locale.ROOT)))
                        .filter(found -> units.contains(found.unit()));
        return suffix.orElseThrow(() -> unreadable(
                text,
                name + " takes " + units.stream().sorted().map(Limits::spelling).collect(Collectors.joining(" or "))));
    }

    private static String spelling(Unit unit) {
        return switch (unit) {
            case COUNT -> "a plain number";
            case MILLIS -> "a time in ms, s or min";
            case PER_SECOND -> "a rate such as 1000/s";
            case PERCENT -> "a share such as 1%";
            case BYTES -> "a size in MB or GB";
        };
    }

    private static BadInputException unreadable(String text, String why) {
        return new BadInputException(
                "cannot read the limit \"" + StringUtils.abbreviate(text, 200) + "\": " + why + ".");
    }
}
