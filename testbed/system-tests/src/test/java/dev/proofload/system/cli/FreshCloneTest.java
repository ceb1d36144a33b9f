package dev.proofload.system.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.Product;
import dev.proofload.system.harness.Programs;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds the last commit, as a newcomer would get it. */
@Tag("release")
class FreshCloneTest {
    private static final Duration BUILD = Duration.ofMinutes(20);
    private static Path clone;

    @BeforeAll
    static void cloneIntoAPathWithASpace(@TempDir Path folder) {
        clone = folder.resolve("fresh clone");
        new Command(Programs.need("git"), "clone", "-q", Product.CHECKOUT.toString(), clone.toString())
                .run()
                .assertExit(0);
    }

    @Test
    void mvnVerifyPassesTwiceAndPrintsEachVerdictAndReport() {
        for (int time = 0; time < 2; time++) {
            assertThat(verify().assertExit(0).console())
                    .containsPattern("(?m)^login +pass .*fresh clone/testplans/target/.*report.html$")
                    .containsPattern("(?m)^order-creation +pass ")
                    .contains(
                            "Executing test: login.jmx",
                            "Executing test: order-creation.jmx",
                            "Executing test: http-ramp.jmx");
            assertThat(clone.resolve("testplans/target/results/index.html"))
                    .content()
                    .contains("order-creation", "report.html");
        }
    }

    @Test
    void dashDOverridesAsDashJDoes() {
        Finished build =
                verify("-Dplan=order-creation", "-DthreadCount=2", "-Dloops=2", "-DthinkScale=0", "-DrampUpPeriod=0");

        assertThat(build.assertExit(0)
                        .summaryIn(Path.of("testplans/target/results/latest"))
                        .at("/labels/Save order/count")
                        .asInt())
                .isEqualTo(4);
    }

    @Test
    void runThatFailsFailsTheBuildAndItsPasswordIsInNoFile() throws IOException {
        String password = "secret-" + System.nanoTime();
        Finished build = verify(
                "-Dplan=" + StockPlan.with(),
                "-Dpassword=" + password,
                "-Durl=http://127.0.0.1:" + WebServer.closedPort() + "/");

        assertThat(build.assertExit(1).console())
                .containsPattern("(?m)^stock +fail ")
                .doesNotContain(password);
        assertThat(build.filesContaining(password)).isEmpty();
    }

    @Test
    void scriptBuildsAfterAChangeAndOnlyThen() throws IOException {
        Command plans = new Command(clone.resolve("scripts/proofload").toString(), "plans").within(BUILD);
        Path source = clone.resolve("testplans/demos.json");
        Files.writeString(source, Files.readString(source));

        assertThat(plans.run().assertExit(0).console()).contains("Building", "order-creation");
        assertThat(plans.run().assertExit(0).console()).doesNotContain("Building");
    }

    private static Finished verify(String... properties) {
        return new Command(Programs.need("mvn"), "-B", "verify")
                .with(properties)
                .in(clone)
                .within(BUILD)
                .run();
    }
}
