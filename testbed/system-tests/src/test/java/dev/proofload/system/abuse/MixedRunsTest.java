package dev.proofload.system.abuse;

import static dev.proofload.system.harness.Product.proofload;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.process.Home;
import dev.proofload.process.Ports;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.Forked;
import dev.proofload.system.harness.MixedPlan;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.Scrape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every feature at once, in surroundings that are not the usual ones. */
@Tag("release")
class MixedRunsTest {
    /** A comma that groups thousands has three digits after it. */
    private static final Pattern DECIMAL_COMMA = Pattern.compile("[ \\n]\\d+,\\d{1,2}[ %]");

    /** A name in the manual, and the rest of its cell. */
    private static final Pattern SERIES = Pattern.compile("`(\\w+)`(?=([^|\\n]*))");

    @Test
    void twoRunsAtOnceInOneFolderAndOnOneTargetCountOnlyTheirOwn() throws IOException {
        Path folder = Product.scratch("both");
        Command command = MixedPlan.under(proofload("run")).with("-Jloops=6").in(folder);
        try (Forked first = command.start();
                Forked second = command.start()) {
            first.finish().assertExit(0);
            Finished last = second.finish().assertExit(0);

            List<Path> runs = Home.filesIn(folder.resolve("proofload-results"), "").stream()
                    .filter(run -> !Files.isSymbolicLink(run))
                    .toList();
            assertThat(runs).hasSize(2).map(last::summaryIn).allSatisfy(summary -> {
                MixedPlan.assertPassed(summary);
                assertThat(summary.at("/mqtt/received").asInt()).isEqualTo(18);
                assertThat(summary.at("/atomicity/checked").asInt()).isEqualTo(18);
            });
        }
    }

    @Test
    void ofTwoRunsThatAskForOneFolderOneIsRefusedAndTheOtherIsUnharmed() throws IOException {
        Path out = Product.scratch("contested");
        Command command = MixedPlan.under(proofload("run")).with("--out", out.toString());
        try (Forked first = command.start();
                Forked second = command.start()) {
            List<Finished> both = List.of(first.finish(), second.finish());

            assertThat(both).extracting(Finished::exitStatus).containsExactlyInAnyOrder(0, 2);
            MixedPlan.assertPassed(both.get(0).summaryIn(out));
            assertThat(out.resolve("jmeter.log"))
                    .content()
                    .containsOnlyOnce("Running the test")
                    .doesNotContain("ERROR", "\0");
        }
    }

    @ParameterizedTest
    @CsvSource({"de, DE", "tr, TR"})
    void theLocaleChangesNoNumberAndNoName(String language, String country) throws IOException {
        String locale = "-XX:TieredStopAtLevel=1 -Duser.language=" + language + " -Duser.country=" + country;
        int metrics = Ports.free();
        Command command = MixedPlan.under(proofload("run"))
                .with(
                        "-Jprometheus.port=" + metrics,
                        "--limit",
                        "Log in: MEDIAN < 99.5MIN",
                        "--limit",
                        "MQTT.RECEIVED > 1.5")
                .env("JAVA_OPTS", locale)
                .env("JVM_ARGS", locale);
        try (Forked forked = command.start()) {
            String page = Scrape.last(metrics).text();
            Finished run = forked.finish().assertExit(0);
            Finished report = proofload(
                            "report", run.results().resolve("results.jtl").toString())
                    .env("JAVA_OPTS", locale)
                    .run()
                    .assertExit(0);

            MixedPlan.assertPassed(run.summary());
            assertThat(report.summary().at("/labels/Save order/count"))
                    .isEqualTo(run.summary().at("/labels/Save order/count"));
            assertThat(List.of(
                            page,
                            run.console(),
                            report.console(),
                            Files.readString(run.results().resolve("report.md"))))
                    .allSatisfy(text -> assertThat(text)
                            .doesNotContainPattern(DECIMAL_COMMA)
                            .doesNotContain("ı", "İ"));
            assertThat(run.filesContaining("ı")).isEmpty();
            assertThat(run.results().resolve("junit.xml")).content().doesNotContainPattern("time=\"\\d+,");
        }
    }

    @Test
    void theManualListsEverySeriesThatIsServedWithItsType() throws IOException {
        String manual = StringUtils.substringAfter(
                Files.readString(Product.CHECKOUT.resolve("docs/reference/metrics.md")), "## In Prometheus");
        int metrics = Ports.free();
        try (Forked forked = MixedPlan.under(proofload("run"))
                .with("-Jprometheus.port=" + metrics, "-Jrate=2", "-JwarmUp=1", "-Jloops=3")
                .start()) {
            List<String[]> types = Scrape.last(metrics)
                    .text()
                    .lines()
                    .filter(line -> line.startsWith("# TYPE proofload_"))
                    .map(line -> StringUtils.substringAfter(line, "proofload_").split(" "))
                    .toList();

            assertThat(types).hasSizeGreaterThan(50).allSatisfy(type -> {
                Optional<MatchResult> row = SERIES.matcher(manual)
                        .results()
                        .filter(listed -> type[0].matches(listed.group(1).replace("NAME", ".+")))
                        .findFirst();
                assertThat(row).as(type[0]).isPresent();
                assertThat(type[1])
                        .as(type[0])
                        .isEqualTo(
                                row.get().group(2).contains("(h)")
                                        ? "histogram"
                                        : type[0].endsWith("_total") ? "counter" : "gauge");
            });
        }
    }

    @Test
    void noSecretIsInAnyFileOrOnTheConsoleEvenWhenItIsRefused() throws IOException {
        Map<String, String> given = Map.of(
                "username", "nobody",
                "password", "hush-vaadin",
                "brokerPassword", "hush-mqtt",
                "grpcMetadata", "authorization: Bearer hush-grpc",
                "headers", "X-Api-Key: hush-header\\nCookie: id=hush-cookie",
                "monitorAuthorization", "Bearer hush-monitor",
                "jdbcUrl", "jdbc:postgresql://127.0.0.1/shop?user=load&password=hush-jdbc");

        Finished run = MixedPlan.under(proofload("run")).parameters(given).run().assertExit(1);

        assertThat(run.summary().at("/labels/Log in/errors").asInt()).isPositive();
        assertThat(run.summary().at("/labels/Call/ok/count").asInt()).isPositive();
        assertThat(run.console()).doesNotContain("hush-");
        assertThat(run.filesContaining("hush-")).isEmpty();
    }
}
