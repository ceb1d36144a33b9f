package dev.proofload.system.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.cli.run.Plans;
import dev.proofload.system.harness.Product;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("release")
class PlansOnEnginesTest extends TwoEngines {
    static List<String> shippedPlans() {
        return new Plans(Product.HOME).names();
    }

    @ParameterizedTest
    @MethodSource("shippedPlans")
    void everyShippedPlanPassesItsSmokeRun(String plan) {
        assertThat(samplesByEngine(run(plan).with("--smoke").run().assertExit(0)))
                .allMatch(samples -> samples > 0);
    }
}
