package dev.proofload.cli.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.settings.Encoding;
import dev.proofload.verdict.Side;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ComparingTest {
    /** In that run, 311 of 1,000 samples at 100 a second ended in a fault and the recovery, its 100 errors among them. */
    @Test
    void aSideIsComparedWithoutItsFaults() {
        Side side =
                Comparing.side("with a fault", List.of(Path.of("src/test/resources/stored-faults")), Encoding.UTF_8);

        assertThat(side.summary().total().errors()).isEqualTo(100);
        assertThat(side.compared().total().errors()).isZero();
        assertThat(side.label("Request").orElseThrow().outcomes().count()).isEqualTo(689);
        assertThat(689 / side.comparedSeconds()).isBetween(90.0, 105.0);
    }
}
