package dev.proofload.system.cli;

import static dev.proofload.system.harness.Product.proofload;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlansCommandTest {
    @Test
    void listsTheShippedPlansWithTheirDemos() {
        assertThat(proofload("plans").run().assertExit(0).console()).containsPattern("order-creation +bookstore +\\w");
    }

    @Test
    void listsAShippedPlansOwnAndCommonParametersAndItsDemosSettings() {
        assertThat(proofload("plans", "order-creation").run().assertExit(0).console())
                .containsPattern("threadCount +1000 ")
                .containsPattern("clickPeriodAvg +2000 ")
                .containsPattern("warmUp +0 ")
                .contains("save-lost");
    }

    @Test
    void listsTheParametersOfAnyPlanAndMasksASecretDefault() throws IOException {
        assertThat(proofload("plans", StockPlan.with().toString())
                        .run()
                        .assertExit(0)
                        .console())
                .containsPattern("threadCount +2 +How many at once")
                .containsPattern("words +data/words.csv")
                .containsPattern("password +\\*+");
    }

    @Test
    void misspeltPlanIsRefusedWithTheRightName() {
        assertThat(proofload("plans", "order-craetion").run().assertExit(2).console())
                .contains("\"order-creation\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"run", "plans", "gui", "demo", "install"})
    void everyCommandHasHelp(String command) {
        assertThat(proofload(command, "--help").run().assertExit(0).console())
                .startsWith("Usage: proofload " + command);
    }
}
