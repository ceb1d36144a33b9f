package dev.proofload.monitor.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.results.measures.Distribution;
import dev.proofload.results.measures.Gauge;
import dev.proofload.results.measures.Tally;
import dev.proofload.testing.Runs;
import dev.proofload.testing.Scrape;
import io.prometheus.client.exporter.common.TextFormat;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class SeriesTest {
    private final MeasureSeries series = new MeasureSeries();

    @Test
    void measuresGetPrometheussNamesAndUnits() throws IOException {
        Tally tally = new Tally();
        tally.measures().count("thing.abortedVisible", 2);
        tally.measures().count("thing.pauseMillis;at=a:1", 1500);
        Distribution times = new Distribution();
        times.record(100_000);
        tally.measures().time("thing.latency", times);
        series.add(Runs.second(0, 1, tally));
        series.add(Runs.second(1, 1, tally));

        Scrape scrape = scrape(series::addTo);
        assertThat(scrape.sum("proofload_thing_aborted_visible_total")).isEqualTo(4);
        assertThat(scrape.sum("proofload_thing_pause_seconds_total", "at=\"a:1\""))
                .isEqualTo(3);
        assertThat(scrape.sum("proofload_thing_latency_seconds_bucket", "le=\"0.075\""))
                .isZero();
        assertThat(scrape.sum("proofload_thing_latency_seconds_bucket", "le=\"0.1\""))
                .isEqualTo(2);
    }

    @Test
    void aGaugeThatIsNoLongerReadLeavesAGap() throws IOException {
        for (int second = 0; second < 3; second++) {
            Tally tally = new Tally();
            tally.measures().read("thing.level", Gauge.of(second));
            series.add(Runs.second(second, 1, tally));
        }
        series.add(Runs.second(3, 1, new Tally()));
        assertThat(scrape(series::addTo).sum("proofload_thing_level")).isEqualTo(2);

        series.add(Runs.second(6, 1, new Tally()));
        assertThat(scrape(series::addTo).lines("proofload_thing_level")).isEmpty();
    }

    @Property(seed = "7")
    void aBucketHoldsEveryTimeUpToItsBoundAndNoneOnePercentBeyond(@ForAll List<@IntRange(max = 3000) Integer> millis)
            throws IOException {
        Distribution times = new Distribution();
        millis.forEach(time -> times.record(time * 1000L));
        Buckets buckets = new Buckets();
        buckets.add(times);
        Scrape scrape = scrape(families -> buckets.addTo(families, "t", "", Map.of()));

        for (String bound : List.of("0.001", "0.05", "0.1", "0.25", "1", "2")) {
            double most = Double.parseDouble(bound) * 1000;
            assertThat((long) scrape.sum("proofload_t_seconds_bucket", "le=\"" + bound + "\""))
                    .isBetween(
                            millis.stream().filter(time -> time <= most).count(),
                            millis.stream().filter(time -> time <= most * 1.01).count());
        }
    }

    private static Scrape scrape(Consumer<Families> source) throws IOException {
        Families families = new Families(Map.of("run", "id"));
        source.accept(families);
        StringWriter text = new StringWriter();
        TextFormat.write004(text, Collections.enumeration(families.list()));
        return new Scrape(text.toString());
    }
}
