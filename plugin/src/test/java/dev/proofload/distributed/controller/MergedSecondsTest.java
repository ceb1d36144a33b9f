package dev.proofload.distributed.controller;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.report.SummaryJson;
import dev.proofload.results.Role;
import dev.proofload.results.intervals.Interval;
import dev.proofload.results.intervals.LoadStep;
import dev.proofload.results.measures.Tally;
import dev.proofload.testing.Runs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class MergedSecondsTest {
    private final List<Interval> merged = new ArrayList<>();

    @Test
    void aSecondIsPassedOnWholeOnceEveryEngineIsBeyondItOrGone() {
        MergedSeconds seconds = new MergedSeconds(2, merged::add);
        seconds.add(0, interval(0, 0));
        seconds.add(0, interval(0, 1));
        seconds.add(1, interval(1, 0));
        assertThat(merged).isEmpty();

        seconds.finish(1);
        assertThat(merged).singleElement().extracting(Interval::userMillis).isEqualTo(3000L);
    }

    @Property(seed = "1", tries = 30)
    void theSummaryIsThatOfTheEnginesOwnIntervalsHoweverTheyArrive(
            @ForAll @Size(min = 1, max = 40) List<@IntRange(max = 2) Integer> senders) throws IOException {
        merged.clear();
        MergedSeconds seconds = new MergedSeconds(3, merged::add);
        List<Interval> apart = new ArrayList<>();
        int[] next = new int[3];
        for (int engine : senders) {
            apart.add(interval(engine, next[engine]));
            seconds.add(engine, interval(engine, next[engine]++));
        }
        IntStream.range(0, 3).forEach(seconds::finish);

        assertThat(SummaryJson.render(Runs.judge(merged))).isEqualTo(SummaryJson.render(Runs.judge(apart)));
    }

    /** The engines change level in different seconds. */
    private static Interval interval(int engine, int second) {
        Tally tally = Runs.successes(new Tally(), Role.SAMPLER, "Work", 1 + second, 10.0 * (engine + 1));
        int level = 1 + (second + engine) / 4;
        return Runs.inStep(Runs.second(second, engine + 1, tally), new LoadStep("Users", level, level * 6));
    }
}
