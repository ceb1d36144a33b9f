package dev.proofload.invariants;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.invariants.check.CheckedInvariant;
import dev.proofload.invariants.check.InvariantFigure;
import dev.proofload.invariants.check.Story;
import dev.proofload.invariants.history.HistoryEvent;
import dev.proofload.invariants.history.HistorySource;
import dev.proofload.testing.SimulatedRun;
import dev.proofload.testing.SimulatedStore.Defect;
import dev.proofload.testing.WrittenHistory;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimulatedStoresTest {
    private static final int SEEDS_OF_A_DEFECT = 100;

    @Test
    void correctStoresRaiseNoAlarmIn10000Histories() {
        int proved = 0;
        for (int seed = 0; seed < 10_000; seed++) {
            List<CheckedInvariant> checked =
                    WrittenHistory.check(new SimulatedRun(seed, Defect.NONE, false).histories());

            assertThat(broken(checked)).as("seed %d", seed).isEmpty();
            proved += checked.stream().allMatch(invariant -> invariant.doubts().isEmpty()) ? 1 : 0;
        }
        assertThat(proved).as("histories that left no doubt").isGreaterThan(9000);
    }

    @Test
    void historiesThatAreCutShortOrMissingRaiseNoAlarmAndProveNothing() {
        for (int seed = 0; seed < 1000; seed++) {
            Random random = new Random(seed);
            List<HistorySource> cut = new ArrayList<>();
            for (List<HistoryEvent> events : new SimulatedRun(seed, Defect.NONE, false).events()) {
                if (cut.isEmpty() || random.nextInt(4) > 0) {
                    cut.add(WrittenHistory.source(events.subList(0, random.nextInt(4, events.size()))));
                }
            }
            List<CheckedInvariant> checked = WrittenHistory.check(cut);

            assertThat(broken(checked)).as("seed %d", seed).isEmpty();
            assertThat(checked)
                    .hasSize(3)
                    .noneMatch(invariant -> invariant.doubts().isEmpty());
        }
    }

    /** A defect does not strike in every short history. The last column is every figure that it may raise. */
    @ParameterizedTest
    @CsvSource({
        "LOST_UPDATE,         KEYS_WRONG,       60, keysWrong off sumDrift belowMin",
        "RETRY_APPLIED_AGAIN, KEYS_WRONG,       40, keysWrong off sumDrift staleReads",
        "NO_CHECK_OF_MIN,     BELOW_MIN,        20, belowMin",
        "HALF_A_TRANSFER,     SUM_DRIFT,        40, keysWrong off sumDrift belowMin",
        "REFUSED_YET_APPLIED, KEYS_WRONG,       40, keysWrong off sumDrift belowMin",
        "CRASH_LOSES_WRITES,  KEYS_WRONG,       30, keysWrong off sumDrift staleReads",
        "CRASH_LOSES_WRITES,  STALE_READS,      30, keysWrong off sumDrift staleReads",
        "TICKET_GIVEN_TWICE,  DUPLICATE_CLAIMS, 30, duplicateClaims",
        "LAGGING_REPLICA,     STALE_READS,      50, staleReads",
        "DIRTY_READ,          UNWRITTEN_READS,  30, unwrittenReads"
    })
    void eachDefectIsFoundAndTold(Defect defect, InvariantFigure expected, int leastPercent, String possible) {
        int found = 0;
        for (int seed = 0; seed < SEEDS_OF_A_DEFECT; seed++) {
            List<CheckedInvariant> checked = WrittenHistory.check(new SimulatedRun(seed, defect, false).histories());
            Map<InvariantFigure, BigDecimal> broken = broken(checked);

            assertThat(broken.keySet()).map(InvariantFigure::toString).isSubsetOf(possible.split(" "));
            if (broken.containsKey(expected)) {
                found++;
                assertThat(checked.stream()
                                .flatMap(invariant -> invariant.stories().stream())
                                .map(Story::figure))
                        .contains(expected);
            }
        }
        assertThat(found).isGreaterThanOrEqualTo(leastPercent * SEEDS_OF_A_DEFECT / 100);
    }

    @Test
    void theLinearCheckOfARegisterCountsWhatTheRuleAsWrittenDoes() {
        long anomalies = 0;
        for (int seed = 0; seed < 200; seed++) {
            for (Defect defect : List.of(Defect.LAGGING_REPLICA, Defect.DIRTY_READ, Defect.CRASH_LOSES_WRITES)) {
                SimulatedRun run = new SimulatedRun(seed, defect, false);
                Map<InvariantFigure, BigDecimal> figures =
                        WrittenHistory.check(run.histories()).get(2).figures();
                List<Long> byTheRule = new RegisterRule(run.events()).staleAndUnwritten();

                assertThat(Stream.of(InvariantFigure.STALE_READS, InvariantFigure.UNWRITTEN_READS)
                                .map(figure -> figures.get(figure).longValue()))
                        .as("seed %d of %s", seed, defect)
                        .isEqualTo(byTheRule);
                anomalies += byTheRule.get(0) + byTheRule.get(1);
            }
        }
        assertThat(anomalies).isGreaterThan(500);
    }

    private static Map<InvariantFigure, BigDecimal> broken(List<CheckedInvariant> checked) {
        Map<InvariantFigure, BigDecimal> broken = new EnumMap<>(InvariantFigure.class);
        checked.forEach(invariant -> broken.putAll(invariant.figures()));
        broken.values().removeIf(figure -> figure.signum() == 0);
        return broken;
    }
}
