package dev.proofload.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.report.SummaryJson;
import dev.proofload.results.ErrorKind;
import dev.proofload.results.Finding;
import dev.proofload.results.Role;
import dev.proofload.results.intervals.Interval;
import dev.proofload.results.measures.Tally;
import dev.proofload.testing.Runs;
import dev.proofload.testing.StrictJson;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CapacityTest {
    /** A ramp of one user a second to 100, a hold, and a tail, against a system with this throughput. */
    private static JsonNode ramp(IntUnaryOperator throughput, IntUnaryOperator errors) throws IOException {
        List<Interval> intervals = new ArrayList<>();
        for (int second = 0; second < 130; second++) {
            int users = second < 100 ? second + 1 : second < 120 ? 100 : (130 - second) * 5;
            int successes = second < 120 ? throughput.applyAsInt(users) : 5000;
            Tally tally = Runs.successes(new Tally(), Role.SAMPLER, "Work", successes, users * 1000.0 / successes);
            Runs.failures(tally, Role.SAMPLER, "Work", errors.applyAsInt(users), ErrorKind.STATUS);
            intervals.add(Runs.second(second, users, tally));
        }
        return StrictJson.parse(SummaryJson.render(Runs.judge(intervals))).path("capacity");
    }

    @Test
    void aRampIsCutIntoTenLevelsAndItsKneeIsWhereThroughputLevelsOff() throws IOException {
        JsonNode capacity = ramp(users -> Math.min(users, 30) * 10, users -> 0);

        assertThat(capacity.path("levels")).hasSize(10);
        assertThat(capacity.path("knee").asDouble()).isEqualTo(35.5);
        assertThat(capacity.path("peakThroughput").asDouble()).isEqualTo(300);
        assertThat(capacity.path("superlinear").asBoolean()).isFalse();
        assertThat(capacity.has("throughputFallsAt")).isFalse();
        assertThat(capacity.path("phases").findValuesAsText("seconds")).containsExactly("94.0", "26.0", "10.0");
    }

    @ParameterizedTest
    @ValueSource(ints = {80, 1000})
    void aRunThatDidNotGoWellPastSaturationClaimsNoKnee(int workers) throws IOException {
        JsonNode capacity = ramp(users -> Math.min(users, workers) * 10, users -> 0);

        assertThat(capacity.has("knee")).isFalse();
        assertThat(capacity.path("conclusion").asText()).contains("limit not reached");
    }

    @Test
    void aCollapseIsReadFromSuccessesHoweverFastTheErrorsCome() throws IOException {
        JsonNode capacity = ramp(users -> users <= 40 ? users * 10 : 16_000 / users, users -> users > 70 ? 2000 : 0);

        assertThat(capacity.path("peakThroughput").asDouble()).isEqualTo(355);
        assertThat(capacity.path("conclusion").asText())
                .contains(
                        "levels off at 36 users",
                        "falls from 56 users",
                        "errors begin at 76 users",
                        "grows faster than linearly");
    }

    @Test
    void aPercentileOnFewSamplesIsNoted() {
        Tally tally = Runs.successes(new Tally(), Role.SAMPLER, "Work", 120, 5);

        assertThat(Runs.judge(tally, "p99 < 1s").findings())
                .extracting(Finding::code)
                .containsExactly("few-samples");
        assertThat(Runs.judge(tally, "p95 < 1s").findings()).isEmpty();
    }
}
