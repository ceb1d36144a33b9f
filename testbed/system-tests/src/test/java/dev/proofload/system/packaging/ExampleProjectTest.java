package dev.proofload.system.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.Jdks;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The example, copied out as a user would, with nothing of Proofload but what {@code mvn install} leaves. */
@Tag("release")
class ExampleProjectTest {
    private final Path project = Product.scratch("my project");
    private final WebServer shop = new WebServer();
    private final String url = shop.page("/search", 200, exchange -> "3 Results");

    ExampleProjectTest() throws IOException {
        FileUtils.copyDirectory(
                Product.CHECKOUT.resolve("examples/maven-gate").toFile(),
                project.toFile(),
                file -> !file.getName().equals("target"));
    }

    @AfterEach
    void stop() {
        shop.close();
    }

    @Test
    void theBuildPassesWithItsJUnitTestAndFailsOnAnyOtherVerdictAndOnNone() throws IOException {
        String passed = verify().with("-Durl=" + url).run().assertExit(0).console();
        assertThat(passed).contains("Tests run: 1, Failures: 0, Errors: 0", "jmeter-maven-plugin:3.7.0:jmeter");
        assertThat(samples(passed, "search")).isEqualTo(100);
        assertThat(samples(passed, "steady-rate")).isPositive().isEqualTo(shop.requests() - 100);

        // No sample fails here, so jmeter-maven-plugin's own check would pass.
        Finished slow = onlyPlans()
                .with("-Dlimits=throughput > 1000000/s", "-Dpassword=not-for-target")
                .run()
                .assertExit(1);
        assertThat(slow.console())
                .containsPattern("(?m)^search +fail +100 +0 ")
                .contains("[limit-broken]", "steady-rate: ");
        assertThat(slow.filesContaining("not-for-target")).isEmpty();

        FileUtils.cleanDirectory(project.resolve("src/test/jmeter").toFile());
        assertThat(onlyPlans().run().assertExit(1).console()).contains("No plan ran");
    }

    @Test
    void onTheSecondJdkItsGroovyCheckPassesAndFails() throws IOException {
        Files.delete(project.resolve("src/test/jmeter/steady-rate.yaml"));
        Command build = onlyPlans()
                .env("JAVA_HOME", Jdks.second().toString())
                .env("PATH", Jdks.second().resolve("bin") + ":" + System.getenv("PATH"));

        assertThat(build.run()
                        .assertExit(0)
                        .summaryIn(Path.of("target/proofload/latest"))
                        .at("/run/environment/java")
                        .asText())
                .doesNotStartWith("" + Runtime.version().feature());
        assertThat(build.with("-Dexpect=Books").run().assertExit(1).console()).contains("The page lacks Books");
    }

    @Test
    void aFaultsCommandsRunInTheProjectsFolderAndItsErrorsAreExcused() throws IOException {
        Files.delete(project.resolve("src/test/jmeter/search.jmx"));
        Files.writeString(
                project.resolve("faults.yaml"),
                "- {name: outage, at: 1s, run: touch down, heal: 'until [ -e met ]; do sleep 0.1; done; rm down'}");
        AtomicInteger refused = new AtomicInteger();
        String flaky = shop.page(
                "/flaky",
                exchange -> {
                    if (!Files.exists(project.resolve("down"))) {
                        return 200;
                    }
                    refused.incrementAndGet();
                    Uncheck.run(() -> FileUtils.touch(project.resolve("met").toFile()));
                    return 503;
                },
                exchange -> "3 Results");

        Finished build = onlyPlans()
                .with("-Durl=" + flaky, "-DfaultsFile=faults.yaml", "-Dduration=15")
                .run()
                .assertExit(0);

        assertThat(build.summaryIn(Path.of("target/proofload/latest"))
                        .at("/faults/0/errors")
                        .asInt())
                .isPositive()
                .isEqualTo(refused.get());
    }

    private static int samples(String console, String plan) {
        return Pattern.compile("(?m)^" + plan + " +pass +(\\d+) +0 .*report.html$")
                .matcher(console)
                .results()
                .mapToInt(row -> Integer.parseInt(row.group(1)))
                .sum();
    }

    private Command verify() {
        return LocalRepository.mvn(project, "verify");
    }

    private Command onlyPlans() {
        return verify().with("-Dmaven.test.skip").env("PROOFLOAD_URL", url);
    }
}
