package dev.proofload.run.generator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.results.Finding;
import dev.proofload.results.Role;
import dev.proofload.results.intervals.Interval;
import dev.proofload.results.measures.Gauge;
import dev.proofload.results.measures.Tally;
import dev.proofload.run.recorder.Meters;
import dev.proofload.settings.Secrets;
import dev.proofload.testing.Runs;
import dev.proofload.verdict.Summary;
import dev.proofload.verdict.Verdict;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EnginesSectionTest {
    @Test
    void oneEngineThatLagsIsNamedThoughTheMeanOfAllWouldHideIt() {
        Summary summary = tenEnginesWhoseThirdStalls(3000);

        assertThat(summary.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(summary.findings().stream().map(Finding::message))
                .singleElement()
                .asString()
                .startsWith("Engine host:2 was the limit");
    }

    @Test
    void healthyEnginesPass() {
        assertThat(tenEnginesWhoseThirdStalls(1500).findings()).isEmpty();
    }

    private static Summary tenEnginesWhoseThirdStalls(long millis) {
        List<Interval> intervals = IntStream.range(0, 10)
                .mapToObj(engine -> {
                    Tally tally = Runs.successes(new Tally(), Role.SAMPLER, "Work", 100, 5);
                    tally.measures().read(GeneratorSection.PORTS, Gauge.of(28_000));
                    tally.measures().count(GeneratorSection.WATCHED_MICROS, 20_000_000);
                    tally.measures().count(GeneratorSection.STALLED_MILLIS, engine == 2 ? millis : 0);
                    EnginesSection.attribute(tally, "host:" + engine);
                    Meters meters = new Meters(new Secrets());
                    EnginesSection.introduce(meters, "host:" + engine, "/results");
                    meters.drainInto(tally.measures());
                    return Runs.second(0, 1, tally);
                })
                .toList();
        return Runs.judge(intervals);
    }
}
