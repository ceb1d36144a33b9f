package dev.proofload.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.results.ErrorKind;
import dev.proofload.results.Role;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.measures.Tally;
import dev.proofload.results.sections.Block;
import dev.proofload.testing.Runs;
import dev.proofload.verdict.Batches;
import dev.proofload.verdict.Comparison;
import dev.proofload.verdict.Judge;
import dev.proofload.verdict.Side;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TrendTest {
    /** "Pay" takes 10 ms more each night. It is missing on night 1, and fails once on nights 2 and 3. */
    private static Side night(int night) {
        Tally tally = Runs.successes(new Tally(), Role.SAMPLER, "Open", 10, 5);
        if (night != 1) {
            Runs.successes(tally, Role.SAMPLER, "Pay", 3, 10.0 * (Math.abs(night) + 1));
        }
        Runs.failures(tally, Role.SAMPLER, "Pay", night / 2 == 1 ? 1 : 0, ErrorKind.STATUS);
        Aggregate aggregate = new Aggregate();
        aggregate.add(Runs.second(0, 1, tally));
        RunInfo info = new RunInfo(
                "id", "plan", Runs.START + night * 86_400_000L, false, "", "", List.of(), Map.of(), Map.of());
        return new Side("night " + night, Judge.judge(info, aggregate), 1, List.of(new Batches()));
    }

    private static List<Side> nights(int... order) {
        return IntStream.of(order).mapToObj(TrendTest::night).toList();
    }

    @Test
    void eachLabelIsDrawnInTheOrderOfTheDatesWithTheVerdicts() {
        List<Block.Chart> charts = new Trend(nights(4, 0, 2, 1, 3), Map.of())
                .byLabel().stream().map(Block.Chart.class::cast).toList();

        assertThat(charts)
                .extracting(Block.Chart::title)
                .containsExactly(
                        "Open: times of successes",
                        "Open: throughput",
                        "Pay: times of successes",
                        "Pay: throughput",
                        "Pay: errors");
        assertThat(charts.get(2).xNames()).containsExactly("Jan 15", "Jan 16", "Jan 17", "Jan 18", "Jan 19");
        assertThat(charts.get(2).series().get(1).y()).containsExactly(10.0, Double.NaN, 30.0, 40.0, 50.0);
        assertThat(charts.get(3).series().get(0).y()).containsExactly(3.0, Double.NaN, 3.0, 3.0, 3.0);
        assertThat(charts.get(4).series().get(0).y()).containsExactly(0.0, Double.NaN, 25.0, 25.0, 0.0);
        assertThat(charts.get(2).marks()).containsExactly(new Block.Mark("fail", 1.5, 3.5));
    }

    @Test
    void ofManyRunsTheConsoleListsAllAndPutsTheFirstBesideTheNewest() {
        List<Side> sides = nights(1, 7, 0, 2, 3, 4, 5, 6, -1, -2, -3, -4);

        String console = ComparisonFiles.console(
                Comparison.of(sides, OptionalDouble.empty()), Optional.of(new Trend(sides, Map.of())));

        assertThat(console)
                .containsPattern("for 2 of the 12 runs\n +Figure +night 1 +night 7\n")
                .containsPattern("2027-01-17 08:00 +night 2 +fail")
                .contains("held against night 1. 10 of 12 runs passed by their own limits. The last, night 7, passed.")
                .containsPattern("Here are 10 of the \\d+ findings; comparison.json has all.\n[^\n]*night 7");
    }
}
