package dev.proofload.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.results.Finding;
import dev.proofload.results.Role;
import dev.proofload.results.intervals.Interval;
import dev.proofload.results.intervals.LoadStep;
import dev.proofload.results.measures.Gauge;
import dev.proofload.results.measures.Tally;
import dev.proofload.testing.Runs;
import dev.proofload.verdict.Summary;
import dev.proofload.verdict.Verdict;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SpikeSectionTest {
    /** Five seconds of base at 10 ms, five of burst, and then the base again with these times. */
    private static Summary spike(int... millisAfter) {
        List<Interval> intervals = new ArrayList<>();
        for (int second = 0; second < 10 + millisAfter.length; second++) {
            int number = Math.min(3, second / 5 + 1);
            int millis = number == 1 ? 10 : number == 2 ? 900 : millisAfter[second - 10];
            Tally tally = Runs.successes(new Tally(), Role.SAMPLER, "Work", 20, millis);
            if (second == 10) {
                tally.measures().read(SpikeSection.BURST_END, Gauge.of(Runs.START + 10_000));
            }
            intervals.add(
                    Runs.inStep(Runs.second(second, 1, tally), new LoadStep("Users", number, number == 2 ? 9 : 1)));
        }
        return Runs.judge(intervals, "spike.recovery < 2s");
    }

    @Test
    void recoveryIsTheTimeUntilTheSystemStaysCalm() {
        assertThat(spike(800, 12, 400, 90, 14, 11, 10).limits().get(0).measured())
                .isEqualTo(4000);
        assertThat(spike(11, 10, 10).verdict()).isEqualTo(Verdict.PASS);
    }

    @Test
    void aSystemThatStaysSlowHasNoRecoveryTime() {
        Summary summary = spike(800, 800, 800);

        assertThat(summary.findings()).extracting(Finding::code).contains("no-recovery");
        assertThat(summary.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    }
}
