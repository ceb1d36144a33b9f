package dev.proofload.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StrictJsonTest {
    private static final String SUMMARY = """
            {"total": {"p95": 1.5, "p99": null}, "levels": [{"users": 4}]}""";

    @ParameterizedTest
    @ValueSource(strings = {"/rate/serviceTime/max", "/total/p50", "/total/p99", "/total", "/levels/1/users"})
    void aFigureThatIsNotThereFailsTheTestAndIsNamed(String figure) throws IOException {
        JsonNode node = StrictJson.parse(SUMMARY).at(figure);

        assertThatThrownBy(node::asDouble).isInstanceOf(AssertionError.class).hasMessageContaining(figure);
        assertThatThrownBy(node::asInt).isInstanceOf(AssertionError.class);
    }

    @Test
    void soDoesAListOrATextThatIsNotThere() throws IOException {
        JsonNode summary = StrictJson.parse(SUMMARY);

        assertThatThrownBy(() -> summary.path("findings").findValuesAsText("code"))
                .hasMessageContaining("/findings");
        assertThatThrownBy(() -> summary.path("run").path("id").asText()).hasMessageContaining("/run/id");
    }

    @Test
    void whatIsThereIsReadAndAbsenceCanBeAskedFor() throws IOException {
        JsonNode summary = StrictJson.parse(SUMMARY);

        assertThat(summary.at("/total/p95").asDouble()).isEqualTo(1.5);
        assertThat(summary.at("/levels/0/users").asInt()).isEqualTo(4);
        assertThat(summary.at("/total/p99").isNull()).isTrue();
        assertThat(summary.at("/mqtt/lost").isMissingNode()).isTrue();
        assertThat(summary.at("/mqtt/lost").asInt(-1)).isEqualTo(-1);
    }
}
