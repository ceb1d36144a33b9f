package dev.proofload.system.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.Jdks;
import dev.proofload.system.harness.Product;
import dev.proofload.system.harness.Programs;
import dev.proofload.testing.WebServer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A project written like the first release's example, which takes the plugin from an unzipped home. */
@Tag("release")
class ReleasedExampleTest {
    private static final Path RUN = Path.of("target/proofload");

    private final Path project = Product.scratch("my project");
    private final WebServer shop = new WebServer();
    private final String url = shop.page("/search", 200, exchange -> "3 Results");

    ReleasedExampleTest() throws IOException {
        FileUtils.copyDirectory(new File("src/test/resources/released-example"), project.toFile());
    }

    @AfterEach
    void stop() {
        shop.close();
    }

    @Test
    void theBuildPassesAndFailsWithTheVerdict() throws IOException {
        Finished passed = verify().run().assertExit(0);
        assertThat(passed.summaryIn(RUN).at("/total/count").asInt())
                .isEqualTo(100)
                .isEqualTo(shop.requests());

        // No sample fails here, so jmeter-maven-plugin's own check would pass.
        Finished slow = verify().with("-Dlimits=throughput > 1000000/s").run().assertExit(1);
        assertThat(slow.summaryIn(RUN).at("/total/errors").asInt(-1)).isZero();
        assertThat(slow.console()).contains("[limit-broken]");

        Path plan = project.resolve("src/test/jmeter/search.jmx");
        Files.writeString(plan, Files.readString(plan).replace("testname=\"Verdict\"", "enabled=\"false\""));
        assertThat(verify().run()
                        .assertExit(0)
                        .summaryIn(RUN)
                        .at("/total/count")
                        .asInt())
                .isEqualTo(100);
        assertThat(verify().env("JAVA_TOOL_OPTIONS", "-Dproofload.addVerdict=false")
                        .run()
                        .assertExit(1)
                        .console())
                .contains("The run left no verdict");
    }

    @Test
    void onTheSecondJdkItsGroovyCheckPassesAndFails() throws IOException {
        Command build = verify().env("JAVA_HOME", Jdks.second().toString())
                .env("PATH", Jdks.second().resolve("bin") + ":" + System.getenv("PATH"));

        assertThat(build.run()
                        .assertExit(0)
                        .summaryIn(RUN)
                        .at("/run/environment/java")
                        .asText())
                .doesNotStartWith("" + Runtime.version().feature());
        assertThat(build.with("-Dexpect=Books").run().assertExit(1).console()).contains("The page lacks Books");
    }

    private Command verify() {
        return new Command(Programs.need("mvn"), "-B", "verify", "-Dproofload.home=" + Unzipped.HOME, "-Durl=" + url)
                .in(project)
                .within(Duration.ofMinutes(15));
    }
}
