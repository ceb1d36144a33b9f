package dev.proofload.monitor.resources;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.results.Finding;
import dev.proofload.results.Role;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Interval;
import dev.proofload.results.intervals.Level;
import dev.proofload.results.intervals.LoadStep;
import dev.proofload.results.intervals.Slice;
import dev.proofload.results.measures.Gauge;
import dev.proofload.results.measures.Tally;
import dev.proofload.testing.Runs;
import dev.proofload.testing.StrictJson;
import dev.proofload.verdict.Breakpoint;
import dev.proofload.verdict.Capacity;
import dev.proofload.verdict.Summary;
import dev.proofload.verdict.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ResourcesSectionTest {
    private static final double MEGABYTE = 1 << 20;

    @Test
    void theKneesFindingNamesWhatWasSaturatedThere() {
        assertThat(messages(steps(100), "saturated-at-knee"))
                .containsExactly("At the knee, 20 users, this was saturated: Connection pool 100% at app.");
    }

    @Test
    void aKneeWithRoomEverywhereIsCalledUnexplained() {
        Summary summary = steps(30);

        assertThat(messages(summary, "saturated-at-knee")).isEmpty();
        assertThat(messages(summary, "knee-unexplained")).hasSize(1);
    }

    @Test
    void theRampUpOfARunAtOneLoadHasNoKneeToExplain() {
        Summary flat = Runs.judge(IntStream.range(0, 60)
                .mapToObj(second -> Runs.second(
                        second,
                        Math.min(second + 1, 10) * 10,
                        readings(Math.min(second + 1, 3) * 100, Map.of(Resource.CPU, 40.0, Resource.PROCESSORS, 2.0))))
                .toList());

        assertThat(Capacity.of(Level.of(flat.aggregate())).knee()).isPresent();
        assertThat(messages(flat, "knee-unexplained")).isEmpty();
    }

    @Test
    void eachLevelHasItsOwnFiguresAndItsCostPerUser() {
        JsonNode figures = StrictJson.of(steps(30).sections().stream()
                .filter(section -> section.name().equals("resources"))
                .findFirst()
                .orElseThrow()
                .figures());

        assertThat(figures.at("/targets/0/levels").findValuesAsText("cpuPercentPerUser"))
                .containsExactly("4.0", "2.0", "1.0");
        assertThat(figures.at("/targets/0/levels/2/heapPerUser").asDouble()).isEqualTo(2 * MEGABYTE);
    }

    @Test
    void aHeapWhoseFloorKeepsRisingIsReported() {
        assertThat(messages(steady(second -> 100 + second + second % 5 * 50), "heap-growing"))
                .singleElement()
                .asString()
                .contains("from 100 MB to 190 MB");
    }

    @Test
    void aHeapThatFillsOnceOrOnlySawsIsNot() {
        assertThat(messages(steady(second -> 100 + Math.min(second, 40) + second % 5 * 50), "heap-growing"))
                .isEmpty();
        assertThat(messages(steady(second -> 100 + second % 5 * 50), "heap-growing"))
                .isEmpty();
    }

    @Test
    void aLevelThatBreaksALimitOnResourcesEndsABreakpointSearch() {
        RunInfo info = Runs.info("cpu < 80%");

        assertThat(List.of(40.0, 90.0))
                .map(cpu -> {
                    Slice level = new Slice();
                    level.add(Runs.second(0, 10, readings(10, Map.of(Resource.CPU, cpu))));
                    return Breakpoint.holds(info, level);
                })
                .containsExactly(true, false);
    }

    @Test
    void aTargetThatWasUnreadForMostOfTheRunPassesNoLimit() {
        assertThat(List.of(400, 600))
                .map(gapMillis -> {
                    Tally tally = readings(10, Map.of(Resource.CPU, 5.0));
                    tally.measures().count(Names.of(Names.GAP_MILLIS, "app"), gapMillis);
                    return Runs.judge(List.of(Runs.second(0, 10, tally)), "cpu < 80%")
                            .verdict();
                })
                .containsExactly(Verdict.PASS, Verdict.INCONCLUSIVE);
    }

    private static Summary steps(double poolPercentFromTheKnee) {
        List<Interval> intervals = new ArrayList<>();
        for (int step = 0; step < 3; step++) {
            int users = 10 << step;
            Tally tally = readings(
                    Math.min(users, 20) * 10,
                    Map.of(
                            Resource.CPU,
                            40.0,
                            Resource.PROCESSORS,
                            2.0,
                            Resource.HEAP_USED,
                            80 * MEGABYTE,
                            Resource.POOL,
                            step == 0 ? 10 : poolPercentFromTheKnee));
            intervals.add(Runs.inStep(Runs.second(step, users, tally), new LoadStep("Users", step + 1, users)));
        }
        return Runs.judge(intervals);
    }

    private static Summary steady(IntToDoubleFunction megabytes) {
        return Runs.judge(IntStream.range(0, 120)
                .mapToObj(second -> Runs.second(
                        second,
                        10,
                        readings(10, Map.of(Resource.HEAP_AFTER_GC, megabytes.applyAsDouble(second) * MEGABYTE))))
                .toList());
    }

    private static Tally readings(int samples, Map<Resource, Double> values) {
        Tally tally = Runs.successes(new Tally(), Role.SAMPLER, "Page", samples, 5);
        tally.measures().read(Names.of(Names.POSITION, "app"), Gauge.of(1));
        values.forEach((resource, value) -> tally.measures().read(resource.measure("app"), Gauge.of(value)));
        return tally;
    }

    private static List<String> messages(Summary summary, String code) {
        return summary.findings().stream()
                .filter(finding -> finding.code().equals(code))
                .map(Finding::message)
                .toList();
    }
}
