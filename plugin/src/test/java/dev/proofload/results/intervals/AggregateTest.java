package dev.proofload.results.intervals;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.proofload.report.SummaryJson;
import dev.proofload.results.ErrorKind;
import dev.proofload.results.Example;
import dev.proofload.results.Finding;
import dev.proofload.results.Role;
import dev.proofload.results.measures.CoarseOutcomes;
import dev.proofload.results.measures.Distribution;
import dev.proofload.results.measures.Gauge;
import dev.proofload.results.measures.Outcomes;
import dev.proofload.results.measures.Tally;
import dev.proofload.results.storage.IntervalFile;
import dev.proofload.results.storage.StoredJson;
import dev.proofload.testing.Runs;
import dev.proofload.verdict.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AggregateTest {
    record Event(int second, Role role, String label, long micros, ErrorKind failure) {}

    @Provide
    Arbitrary<List<Event>> events() {
        return Combinators.combine(
                        Arbitraries.oneOf(
                                Arbitraries.integers().between(0, 5),
                                Arbitraries.integers().between(0, 9000)),
                        Arbitraries.of(Role.class),
                        Arbitraries.of("Open", "Save", "Log out"),
                        Arbitraries.longs().between(0, 90_000_000),
                        Arbitraries.of(ErrorKind.TIMEOUT, ErrorKind.STATUS).injectNull(0.7))
                .as(Event::new)
                .list()
                .ofMaxSize(120);
    }

    @Property(seed = "11")
    void splittingIntervalsAndMergingThemInAnyOrderEqualsTheWhole(
            @ForAll("events") List<Event> events, @ForAll long seed) throws IOException {
        Random random = new Random(seed);
        List<Interval> whole = intervals(events);
        List<Interval> split = new ArrayList<>();
        for (List<Event> engine : events.stream()
                .collect(Collectors.groupingBy(event -> random.nextInt(4)))
                .values()) {
            for (Interval part : intervals(engine)) {
                split.add(StoredJson.MAPPER.readValue(StoredJson.MAPPER.writeValueAsString(part), Interval.class));
            }
        }
        Collections.shuffle(split, random);

        Summary merged = Runs.judge(split, "p95 < 1s");
        Summary expected = Runs.judge(whole, "p95 < 1s");

        assertThat(SummaryJson.render(merged)).isEqualTo(SummaryJson.render(expected));
        assertThat(stored(merged.aggregate())).isEqualTo(stored(expected.aggregate()));
        assertThat(StoredJson.MAPPER.writeValueAsString(
                        merged.aggregate().labelTimelines().of(Role.SAMPLER, "Open")))
                .isEqualTo(StoredJson.MAPPER.writeValueAsString(
                        expected.aggregate().labelTimelines().of(Role.SAMPLER, "Open")));
    }

    @Property(seed = "12")
    void percentilesAreNearestRankWithinOnePercentAndTheRestIsExact(
            @ForAll @Size(min = 1, max = 400) List<@LongRange(max = 3_600_000) Long> values,
            @ForAll boolean wholeMillis) {
        long[] sorted = values.stream()
                .mapToLong(value -> wholeMillis ? value * 1000 : value)
                .sorted()
                .toArray();
        Distribution distribution = new Distribution();
        LongStream.of(sorted).forEach(distribution::record);

        for (int percent : new int[] {1, 50, 90, 95, 99, 100}) {
            double exact = sorted[(percent * sorted.length + 99) / 100 - 1] / 1000.0;
            assertThat(distribution.percentile(percent)).isCloseTo(exact, withinPercentage(1));
        }
        Outcomes outcomes = new Outcomes();
        LongStream.of(sorted).forEach(outcomes::succeeded);
        CoarseOutcomes coarse = new CoarseOutcomes();
        coarse.add(outcomes);
        assertThat(new CoarseOutcomes().absorb(coarse).percentile(95))
                .isCloseTo(sorted[(95 * sorted.length + 99) / 100 - 1] / 1000.0, withinPercentage(3));
        assertThat(distribution.min()).isEqualTo(sorted[0] / 1000.0);
        assertThat(distribution.max()).isEqualTo(sorted[sorted.length - 1] / 1000.0);
        assertThat(distribution.mean()).isEqualTo(LongStream.of(sorted).sum() / 1000.0 / sorted.length);
    }

    @Test
    void aDayOfIntervalsMakesAtMostAThousandPointsAndLosesNoSample() {
        Aggregate aggregate = new Aggregate();
        for (int second = 0; second < 86_400; second++) {
            aggregate.add(Runs.second(second, 7, Runs.successes(new Tally(), Role.SAMPLER, "Open", 1, 5)));
        }

        List<Timeline.Point> points = aggregate.timeline().points();
        assertThat(points)
                .hasSizeBetween(500, 1000)
                .allSatisfy(point -> assertThat(point.slice().users()).isEqualTo(7));
        assertThat(points.stream()
                        .mapToLong(point -> point.slice().tally().total().count())
                        .sum())
                .isEqualTo(86_400);
    }

    @Test
    void aFileCutOffAnywhereGivesTheIntervalsBeforeTheCut(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("whole.gz");
        long afterThree = 0;
        try (IntervalFile intervals = new IntervalFile(file)) {
            for (int second = 0; second < 5; second++) {
                intervals.append(Runs.second(second, 1, Runs.successes(new Tally(), Role.SAMPLER, "Open", 3, second)));
                afterThree = second == 2 ? Files.size(file) : afterThree;
            }
        }
        byte[] bytes = Files.readAllBytes(file);

        for (int length = 0; length < bytes.length; length++) {
            List<Interval> read = new ArrayList<>();
            Path cut = Files.write(folder.resolve("cut.gz"), Arrays.copyOf(bytes, length));
            assertThat(IntervalFile.read(cut, read::add)).isFalse();
            assertThat(read.size()).isGreaterThanOrEqualTo(length >= afterThree ? 3 : 0);
        }
    }

    private static List<Interval> intervals(List<Event> events) {
        Map<Integer, List<Event>> bySecond =
                events.stream().collect(Collectors.groupingBy(Event::second, TreeMap::new, Collectors.toList()));
        List<Interval> intervals = new ArrayList<>();
        bySecond.forEach((second, within) -> {
            Tally tally = new Tally();
            within.stream().sorted(Comparator.comparingLong(Event::micros)).forEach(event -> record(event, tally));
            Interval plain = Runs.second(second, within.size(), tally);
            intervals.add(new Interval(plain.atMillis(), plain.active(), plain.userMillis(), second < 2, null, tally));
        });
        return intervals;
    }

    private static void record(Event event, Tally tally) {
        Example example = new Example(event.micros(), "example " + event.micros());
        Outcomes outcomes = tally.label(event.role(), event.label());
        if (event.failure() == null) {
            outcomes.succeeded(event.micros());
        } else {
            outcomes.failed(event.micros(), event.failure(), () -> example);
            tally.report(Finding.note("seen", example.text()));
        }
        tally.measures().count("test.count", 1);
        tally.measures().read("test.gauge", Gauge.of(event.second()));
        tally.measures().time("test.time", single(event.micros()));
        tally.measures().illustrate("test.example", example);
    }

    private static Distribution single(long micros) {
        Distribution one = new Distribution();
        one.record(micros);
        return one;
    }

    private static String stored(Aggregate aggregate) throws IOException {
        // A histogram's header holds its capacity, which depends on how it grew.
        return StoredJson.MAPPER
                .writeValueAsString(
                        List.of(aggregate.whole(), aggregate.timeline().points()))
                .replaceAll("\"histogram\":\"[^\"]{53}", "");
    }
}
