package dev.proofload.mqtt;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.proofload.mqtt.accounting.Accounting;
import dev.proofload.mqtt.accounting.Counts;
import dev.proofload.mqtt.accounting.LevelLoss;
import dev.proofload.mqtt.accounting.PublishLevels;
import dev.proofload.results.Metric;
import dev.proofload.results.Numbers;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.intervals.Level;
import dev.proofload.results.intervals.LevelRows;
import dev.proofload.results.measures.Figures;
import dev.proofload.results.measures.Gauge;
import dev.proofload.results.measures.Measures;
import dev.proofload.results.sections.Block;
import dev.proofload.results.sections.Section;
import dev.proofload.results.sections.SectionReport;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** What became of the messages: counts over the whole run, and rates and latency after the warm-up. */
public final class MqttSection implements Section {
    public static final String LOSS_METRIC = Counts.LOST;

    static final Metric PUBLISHED_RATE = new Metric("mqtt.publishedRate", Metric.Unit.PER_SECOND);
    static final Metric RECEIVED_RATE = new Metric("mqtt.receivedRate", Metric.Unit.PER_SECOND);

    private static final List<String> MAIN =
            List.of(Counts.PUBLISHED, Counts.RECEIVED, Counts.LOST, Counts.DUPLICATED, Counts.REORDERED);
    private static final List<Map.Entry<String, String>> APART = List.of(
            Map.entry(Counts.RETAINED, "Retained messages, replayed on subscribing"),
            Map.entry(Counts.FOREIGN, "Messages of others; their latency is not measured"),
            Map.entry(Counts.OVERLAPPING, "Further copies for overlapping filters"),
            Map.entry(Counts.UNEXPECTED, "Published before the subscription was confirmed, or after it ended"),
            Map.entry(Counts.ABANDONED, "Still on their way when a session ended or stayed offline"),
            Map.entry(Counts.EXPIRED, "Published for a session that stayed away past its expiry"),
            Map.entry(Counts.UNREAD, "Arrived, but dropped from a user's full inbox"));
    private static final Map<Accounting, String> METHODS = Map.of(
            Accounting.PAYLOAD, "a stamp in the payload",
            Accounting.PROPERTIES, "a stamp in a user property",
            Accounting.COUNT, "counting only, which cannot see duplicates, order or latency");

    @Override
    public Set<Metric> metrics() {
        return metrics(Flow.of(new Measures(), 1, 1, 0, true)).keySet();
    }

    @Override
    public Set<String> metricsTheGeneratorCanBreak() {
        return Set.of(Counts.LOST, Counts.RECEIVED);
    }

    @Override
    public Map<Metric, Double> checkedAtLevel(Measures level) {
        return LevelLoss.metrics(level);
    }

    @Override
    public boolean rulesOutLevel(Measures level) {
        return LevelLoss.rulesOut(level);
    }

    /** The messages of a run or a level. A figure that only stamps can give is NaN without them. */
    record Flow(
            long published,
            long received,
            Number lost,
            Number duplicated,
            Number reordered,
            double publishedRate,
            double receivedRate,
            Figures latency) {

        static Flow of(Measures part, double seconds, double receivingSeconds, double lost, boolean stamped) {
            return new Flow(
                    part.counter(Counts.PUBLISHED),
                    part.counter(Counts.RECEIVED),
                    count(lost),
                    count(stamped ? (double) part.counter(Counts.DUPLICATED) : Double.NaN),
                    count(stamped ? (double) part.counter(Counts.REORDERED) : Double.NaN),
                    part.counter(Counts.PUBLISHED) / seconds,
                    part.counter(Counts.RECEIVED) / receivingSeconds,
                    Figures.of(part.distribution(Counts.LATENCY), receivingSeconds));
        }

        private static Number count(double value) {
            if (Double.isNaN(value)) {
                return value;
            }
            return Math.round(value);
        }
    }

    record LevelFlow(
            double users, double seconds, @JsonUnwrapped Flow flow) {}

    @Override
    public Set<String> claims() {
        return Set.of("mqtt");
    }

    @Override
    public Optional<SectionReport> analyse(Aggregate aggregate, RunInfo info) {
        Measures whole = aggregate.whole().tally().measures();
        if (whole.counter(Counts.CLIENTS) + whole.counter(Counts.PUBLISHED) == 0) {
            return Optional.empty();
        }
        List<Accounting> used = Stream.of(Accounting.values())
                .filter(mode -> whole.counter(Counts.SENT_WITH + mode) > 0)
                .toList();
        boolean stamped = isStamped(whole);
        double seconds = aggregate.measured().seconds();
        double drain = whole.gauge(Counts.DRAIN_SECONDS).map(Gauge::max).orElse(0.0);
        Flow measured = Flow.of(aggregate.measured().tally().measures(), seconds, seconds + drain, 0, stamped);
        boolean counted = used.contains(Accounting.COUNT);
        Flow all = Flow.of(whole, seconds, seconds, (double) whole.counter(Counts.LOST), stamped);
        Flow run = new Flow(
                all.published,
                all.received,
                all.lost,
                all.duplicated,
                all.reordered,
                measured.publishedRate,
                measured.receivedRate,
                measured.latency);

        Map<String, Object> figures = new LinkedHashMap<>();
        List<Number> counts = List.of(run.published, run.received, run.lost, run.duplicated, run.reordered);
        IntStream.range(0, MAIN.size()).forEach(at -> figures.put(key(MAIN.get(at)), counts.get(at)));
        figures.put("latency", run.latency);
        figures.put("publishedRate", run.publishedRate);
        figures.put("receivedRate", run.receivedRate);
        figures.put("accounting", used.stream().map(String::valueOf).collect(Collectors.joining(",")));
        APART.forEach(apart -> figures.put(key(apart.getKey()), whole.counter(apart.getKey())));
        figures.put("levels", flows(Level.of(aggregate), whole, counted));
        boolean quiet = run.published + run.received == 0;
        return Optional.of(new SectionReport(
                "mqtt",
                "MQTT messages",
                quiet ? "" : headline(run, used, whole),
                figures,
                metrics(run),
                MqttFindings.of(whole),
                quiet ? List.of() : List.of(MqttTables.flows(run, flows(LevelRows.of(aggregate), whole, counted))),
                blocks(aggregate, whole, quiet)));
    }

    private static List<LevelFlow> flows(List<Level> levels, Measures whole, boolean onlyCounted) {
        return levels.stream()
                .map(level -> {
                    Measures part = level.tally().measures();
                    double lost = onlyCounted ? Double.NaN : PublishLevels.lostDuring(part, whole);
                    return new LevelFlow(
                            level.users(),
                            level.seconds(),
                            Flow.of(part, level.seconds(), level.seconds(), lost, isStamped(whole)));
                })
                .toList();
    }

    private static boolean isStamped(Measures whole) {
        return whole.counter(Counts.SENT_WITH + Accounting.PAYLOAD)
                        + whole.counter(Counts.SENT_WITH + Accounting.PROPERTIES)
                > 0;
    }

    private static Map<Metric, Double> metrics(Flow run) {
        Figures latency = run.latency;
        Map<Metric, Double> metrics = new HashMap<>();
        double expected = run.received + run.lost.doubleValue();
        double lost = expected == 0 ? Double.NaN : run.lost.doubleValue();
        List<Number> counts = List.of(run.published, run.received, lost, run.duplicated, run.reordered);
        IntStream.range(0, MAIN.size())
                .forEach(at -> metrics.put(
                        new Metric(MAIN.get(at), Metric.Unit.COUNT),
                        counts.get(at).doubleValue()));
        Map.of(
                        Counts.LOST,
                        lost,
                        Counts.DUPLICATED,
                        run.duplicated.doubleValue(),
                        Counts.REORDERED,
                        run.reordered.doubleValue())
                .forEach((name, count) -> metrics.put(new Metric(name, Metric.Unit.PERCENT), count * 100 / expected));
        metrics.put(PUBLISHED_RATE, run.publishedRate);
        metrics.put(RECEIVED_RATE, run.receivedRate);
        Map.of(
                        "mean",
                        latency.mean(),
                        "p50",
                        latency.p50(),
                        "p90",
                        latency.p90(),
                        "p95",
                        latency.p95(),
                        "p99",
                        latency.p99(),
                        "max",
                        latency.max())
                .forEach((name, millis) ->
                        metrics.put(new Metric(Counts.LATENCY + "." + name, Metric.Unit.MILLIS), millis));
        return metrics;
    }

    private static String headline(Flow run, List<Accounting> used, Measures whole) {
        String published = Numbers.counted(run.published, "message") + " published";
        String method =
                used.stream().filter(METHODS::containsKey).map(METHODS::get).collect(Collectors.joining(", and by "));
        if (method.isEmpty()) {
            return published + "; none was followed to a subscriber.";
        }
        String received = Numbers.format((double) run.received) + " received";
        boolean settled = whole.gauge(Counts.DRAIN_SECONDS).isPresent()
                && whole.counter(Counts.ABANDONED) + whole.counter(Counts.FORGOTTEN) == 0;
        String complete = run.received > 0 && settled ? ": the broker made every expected delivery" : "";
        return published
                + (run.lost.doubleValue() == 0
                        ? " and " + received + complete
                        : ", " + received + " and " + Numbers.format(run.lost.doubleValue()) + " lost")
                + ", known by " + method + ".";
    }

    private List<Block> blocks(Aggregate aggregate, Measures whole, boolean quiet) {
        List<List<Object>> apart = APART.stream()
                .filter(kind -> whole.counter(kind.getKey()) > 0)
                .map(kind -> List.<Object>of(kind.getValue(), whole.counter(kind.getKey())))
                .toList();
        List<Block> blocks = new ArrayList<>();
        if (!quiet) {
            blocks.addAll(MqttTables.overTime(aggregate.timeline().points(), metrics()));
        }
        if (!apart.isEmpty()) {
            blocks.add(new Block.Table("Counted apart", List.of("Kind", "Deliveries"), apart));
        }
        return blocks;
    }

    private static String key(String measure) {
        return StringUtils.substringAfter(measure, ".");
    }
}
