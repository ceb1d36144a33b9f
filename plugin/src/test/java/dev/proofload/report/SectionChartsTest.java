package dev.proofload.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.mqtt.accounting.Counts;
import dev.proofload.results.Role;
import dev.proofload.results.Span;
import dev.proofload.results.intervals.Interval;
import dev.proofload.results.measures.Distribution;
import dev.proofload.results.measures.Gauge;
import dev.proofload.results.measures.MeasureName;
import dev.proofload.results.measures.Tally;
import dev.proofload.results.sections.Block;
import dev.proofload.results.sections.Block.Chart;
import dev.proofload.testing.Runs;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SectionChartsTest {
    /** Its load begins 700 ms into its bucket. */
    private static Interval second(int second) {
        Tally tally = Runs.successes(new Tally(), Role.SAMPLER, "Publish", 10, 5);
        tally.measures().count(Counts.PUBLISHED, 10);
        Distribution latency = new Distribution();
        latency.record(8000);
        tally.measures().time(Counts.LATENCY, latency);
        Map.of("cpuPercent", 40, "heapUsedBytes", 1 << 28, "heapPercent", 25, "position", 1)
                .forEach((name, value) -> tally.measures()
                        .read(MeasureName.tagged("resources." + name, "target", "shop"), Gauge.of(value)));
        tally.measures().count(MeasureName.tagged("resources.scrapes", "target", "shop"), 1);
        long at = Runs.START + second * 1000L + 700;
        return new Interval(at, new Span(at, at + 1000), 1000, second == 0, null, tally);
    }

    private static Map<String, Chart> charts(String... limits) {
        List<Interval> run =
                IntStream.range(0, 3).mapToObj(SectionChartsTest::second).toList();
        return RunPage.of(Runs.judge(run, limits)).chapters().stream()
                .flatMap(chapter -> chapter.blocks().stream())
                .filter(block -> block instanceof Chart chart && chart.xAxis().equals(Chart.TIME))
                .map(Chart.class::cast)
                .collect(Collectors.toMap(Chart::title, chart -> chart));
    }

    @Test
    void aLimitIsDrawnOnTheChartOfItsOwnMetric() {
        assertThat(charts("p95 < 90ms", "mqtt.latency.p99 < 50ms", "cpu < 80%", "heap < 1GB", "heap < 70%")
                        .values())
                .flatMap(chart -> chart.bounds().stream()
                        .map(Block.Bound::y)
                        .map(at -> chart.title() + " " + at)
                        .toList())
                .containsExactlyInAnyOrder(
                        "Response time of successes 90.0",
                        "Latency of deliveries 50.0",
                        "CPU 80.0",
                        "Heap used 1024.0",
                        "Share in use 70.0");
    }

    @Test
    void everyChartCountsFromTheStartOfTheMeasuredLoad() {
        assertThat(charts())
                .containsKeys("Throughput", "Published and received", "CPU")
                .allSatisfy((title, chart) -> assertThat(chart.x()).containsExactly(-1.0, 0.0, 1.0));
    }
}
