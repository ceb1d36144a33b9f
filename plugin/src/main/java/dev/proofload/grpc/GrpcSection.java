package dev.proofload.grpc;

import dev.proofload.results.Example;
import dev.proofload.results.Finding;
import dev.proofload.results.Metric;
import dev.proofload.results.Metric.Unit;
import dev.proofload.results.Numbers;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.measures.Figures;
import dev.proofload.results.measures.Measures;
import dev.proofload.results.sections.Block;
import dev.proofload.results.sections.Section;
import dev.proofload.results.sections.SectionReport;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How much the run's streams carried, and how soon they began to. Unary calls are plain samples and need none. */
public final class GrpcSection implements Section {
    private static final Metric SENT_RATE = new Metric("grpc.sentPerSecond", Unit.PER_SECOND);
    private static final Metric RECEIVED_RATE = new Metric("grpc.receivedPerSecond", Unit.PER_SECOND);
    private static final Metric RECEIVED = new Metric("grpc.received", Unit.COUNT);
    private static final Map<Metric, ToDoubleFunction<Figures>> FIRST_MESSAGE = Map.of(
            firstMessage("mean"), Figures::mean,
            firstMessage("p50"), Figures::p50,
            firstMessage("p90"), Figures::p90,
            firstMessage("p95"), Figures::p95,
            firstMessage("p99"), Figures::p99,
            firstMessage("max"), Figures::max);

    public static Finding unfilledText(String message) {
        return Finding.note("grpc-unfilled-text", message);
    }

    @Override
    public Set<Metric> metrics() {
        return Stream.concat(Stream.of(SENT_RATE, RECEIVED_RATE, RECEIVED), FIRST_MESSAGE.keySet().stream())
                .collect(Collectors.toSet());
    }

    @Override
    public Set<String> claims() {
        return Set.of("grpc");
    }

    @Override
    public Optional<SectionReport> analyse(Aggregate aggregate, RunInfo info) {
        Measures whole = aggregate.whole().tally().measures();
        long streams = whole.counter(StreamMeters.STREAMS);
        if (streams == 0) {
            return Optional.empty();
        }
        double seconds = aggregate.measured().seconds();
        Measures measured = aggregate.measured().tally().measures();
        long sent = whole.counter(StreamMeters.SENT);
        long received = whole.counter(StreamMeters.RECEIVED);
        double sentRate = measured.counter(StreamMeters.SENT) / seconds;
        double receivedRate = measured.counter(StreamMeters.RECEIVED) / seconds;
        Figures first = Figures.of(measured.distribution(StreamMeters.FIRST_MESSAGE), seconds);

        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("streams", streams);
        figures.put("sent", sent);
        figures.put("received", received);
        figures.put("sentPerSecond", sentRate);
        figures.put("receivedPerSecond", receivedRate);
        figures.put("firstMessage", first);
        figures.put("broken", whole.counter(StreamMeters.BROKEN));
        Map<Metric, Double> metrics =
                new HashMap<>(Map.of(SENT_RATE, sentRate, RECEIVED_RATE, receivedRate, RECEIVED, (double) received));
        FIRST_MESSAGE.forEach((metric, figure) -> metrics.put(metric, figure.applyAsDouble(first)));
        Block.Table messages = new Block.Table(
                "Messages on streams",
                List.of("Direction", "Messages", "Per second"),
                List.of(List.of("Sent", sent, sentRate), List.of("Received", received, receivedRate)));
        Block.Table times = new Block.Table(
                "Time to a stream's first message (ms)",
                List.of("Streams", "Mean", "p50", "p90", "p95", "p99", "Max"),
                List.of(List.of(
                        first.count(), first.mean(), first.p50(), first.p90(), first.p95(), first.p99(), first.max())));
        return Optional.of(new SectionReport(
                "grpc",
                "gRPC streams",
                Numbers.counted(streams, "stream") + " brought " + Numbers.counted(received, "message") + ", at "
                        + Numbers.format(receivedRate) + " a second.",
                figures,
                metrics,
                findings(whole),
                first.count() == 0 ? List.of(messages) : List.of(messages, times),
                List.of()));
    }

    private static List<Finding> findings(Measures whole) {
        long broken = whole.counter(StreamMeters.BROKEN);
        if (broken == 0) {
            return List.of();
        }
        String example = whole.examples(StreamMeters.BROKEN).stream()
                .findFirst()
                .map(Example::text)
                .orElse("");
        return List.of(Finding.fail(
                "grpc-stream-broken",
                Numbers.counted(broken, "open stream") + " failed with no later step to show it. " + example));
    }

    private static Metric firstMessage(String figure) {
        return new Metric(StreamMeters.FIRST_MESSAGE + "." + figure, Unit.MILLIS);
    }
}
