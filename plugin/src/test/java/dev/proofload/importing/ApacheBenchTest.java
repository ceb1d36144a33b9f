package dev.proofload.importing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.proofload.report.SummaryJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ApacheBenchTest {
    private static final String RUN = """
            Document Path:          /login
            Concurrency Level:      %d
            Time taken for tests:   2.000 seconds
            Complete requests:      %d
            Failed requests:        3
               (Connect: 0, Receive: 0, Length: 3, Exceptions: 0)
            Non-2xx responses:      %d
            Total transferred:      4096 bytes
            Requests per second:    50.00 [#/sec] (mean)
            Time per request:       %d.000 [ms] (mean)
            Time per request:       20.000 [ms] (mean, across all concurrent requests)
            Connection Times (ms)
                          min  mean[+/-sd] median   max
            Total:          4  198  12.5    190     %d
            Percentage of the requests served within a certain time (ms)
              50%%    190
              95%%    260
             100%%    900 (longest request)
            """;

    @TempDir
    Path folder;

    private JsonNode summary(String text) throws IOException {
        return new ObjectMapper().readTree(SummaryJson.render(JtlFilesTest.judge(folder, text)));
    }

    @Test
    void oneRunKeepsItsPercentilesAndErrorPagesFailIt() throws IOException {
        JsonNode summary = summary(RUN.formatted(10, 100, 98, 200, 900));

        assertThat(summary.path("verdict").asText()).isEqualTo("fail");
        assertThat(summary.at("/total/errors").asInt()).isEqualTo(98);
        assertThat(summary.at("/total/p95").asDouble()).isEqualTo(260);
        assertThat(summary.at("/total/throughput").asDouble()).isEqualTo(50);
        assertThat(summary.path("total").has("p90")).isFalse();
        assertThat(summary.at("/total/ok").has("mean")).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"  +", "\\s+"})
    void severalRunsAmongOtherTextAreSummedWithoutPercentiles(String collapsed) throws IOException {
        String pasted = "# Notes, first try\n" + RUN.formatted(10, 100, 1, 200, 900) + "50% more, then:\n"
                + RUN.formatted(100, 300, 7, 600, 1500);

        JsonNode summary = summary(pasted.replaceAll(collapsed, " "));

        JsonNode total = summary.path("total");
        assertThat(Stream.of("count", "errors", "mean", "min", "max", "throughput")
                        .map(name -> total.path(name).asDouble()))
                .containsExactly(400.0, 10.0, 500.0, 4.0, 1500.0, 100.0);
        assertThat(total.has("p95")).isFalse();
        assertThat(summary.at("/capacity/levels").findValuesAsText("users")).containsExactly("10", "100");
    }

    @Test
    void failuresOfLengthGetAHintUnlessErrorPagesExplainThem() throws IOException {
        JsonNode varying = summary(RUN.formatted(10, 100, 0, 200, 900));
        assertThat(varying.path("verdict").asText()).isEqualTo("fail");
        assertThat(varying.findValuesAsText("message")).anyMatch(text -> text.matches(".*3 requests.*`ab -l`.*"));
        assertThat(summary(RUN.formatted(10, 100, 3, 200, 900)).findValuesAsText("code"))
                .doesNotContain("ab-length");
    }

    @Test
    void aRunCutOffBeforeItsErrorsIsLeftOut() throws IOException {
        String run = RUN.formatted(10, 100, 1, 200, 900);

        JsonNode summary = summary(run + StringUtils.substringBefore(run, "Non-2xx"));

        assertThat(summary.at("/total/count").asInt()).isEqualTo(100);
        assertThat(summary.findValuesAsText("code")).contains("file-cut");
    }
}
