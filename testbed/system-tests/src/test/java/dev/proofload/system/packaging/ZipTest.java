package dev.proofload.system.packaging;

import static dev.proofload.system.packaging.Unzipped.HOME;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.process.Home;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.Gui;
import dev.proofload.system.harness.Jdks;
import dev.proofload.system.harness.MixedPlan;
import dev.proofload.system.harness.Product;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.io.FilenameUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ZipTest {
    @Test
    void withOnlyJavaItRunsAShippedPlanAgainstItsDemo() throws IOException {
        Finished run = Unzipped.proofload("run", "order-creation", "--smoke")
                .env("JAVA_TOOL_OPTIONS", Command.QUICK_START)
                .run()
                .assertExit(0);

        assertThat(run.summary().at("/labels/Save order/count").asInt()).isEqualTo(6);
        assertThat(run.console()).contains("Résultats d'été");
    }

    @Test
    void itHoldsWhatTheManualPromises() {
        assertThat(List.of(
                        "LICENSE",
                        "README.md",
                        "docs/reference/commands.md",
                        "grafana-dashboards/overview.json",
                        "examples/maven-gate/pom.xml"))
                .allSatisfy(file -> assertThat(HOME.resolve(file)).isNotEmptyFile());
        // With bare line feeds, cmd.exe misreads a batch file.
        assertThat(HOME.resolve("bin/proofload.cmd")).content().contains("\r\n").doesNotContainPattern("[^\r]\n");
    }

    @Test
    void everyShippedJarHasItsLicenceListed() throws IOException {
        assertThat(Home.filesIn(HOME.resolve("licenses"), ""))
                .map(folder -> folder.getFileName().toString().replace("proofload-", "") + ".jar")
                .containsAll(names(Home.filesIn(HOME.resolve("demos"), ".jar").stream()));
        assertThat(listed("testplans"))
                .containsAll(names(Home.filesIn(HOME.resolve("lib"), ".jar").stream()))
                .anyMatch(jar -> jar.startsWith("ApacheJMeter_core"))
                .anyMatch(jar -> jar.startsWith("jmeter-prometheus-plugin"));
        // Spring Boot's plugin adds a jar of its own tools, under the licence of the rest of Spring Boot.
        assertThat(listed("bookstore"))
                .containsAll(names(entries("demos/bookstore.jar").stream()
                        .filter(name -> name.endsWith(".jar") && !name.contains("spring-boot-jarmode"))
                        .map(Path::of)));
        assertThat(listed("plugin")).anyMatch(jar -> jar.startsWith("hivemq-mqtt-client"));
        assertThat(HOME.resolve("licenses/proofload-plugin"))
                .isDirectoryRecursivelyContaining("glob:**/uplot-*/**/LICENSE");
    }

    @Test
    void thePluginHoldsNoClassOrServiceThatAnotherJarCouldHaveToo() throws IOException {
        List<String> entries = entries("lib/ext/proofload-plugin.jar");

        assertThat(entries)
                .filteredOn(name -> name.endsWith(".class"))
                .isNotEmpty()
                .allMatch(name -> name.startsWith("dev/proofload/"));
        try (ZipFile jar =
                new ZipFile(HOME.resolve("lib/ext/proofload-plugin.jar").toFile())) {
            assertThat(entries)
                    .filteredOn(name -> name.matches("META-INF/services/.+"))
                    .isNotEmpty()
                    .allSatisfy(service -> {
                        assertThat(service).containsAnyOf("/dev.proofload.", "/org.apache.jmeter.");
                        String providers = new String(
                                jar.getInputStream(jar.getEntry(service)).readAllBytes(), StandardCharsets.UTF_8);
                        assertThat(providers.lines().filter(line -> !line.startsWith("#")))
                                .allMatch(provider -> entries.contains(provider.replace('.', '/') + ".class"));
                    });
        }
        // JMeter's GUI loads each of these as it starts.
        assertThat(entries)
                .filteredOn(name -> name.endsWith(".class") && !name.contains("$"))
                .noneMatch(name -> name.contains("shaded"));
    }

    @Tag("release")
    @Test
    void itsGuiRunsAShippedPlan() throws IOException {
        try (Gui gui = new Gui(Unzipped.proofload("gui", "order-creation", "--smoke"))) {
            assertThat(gui.run().path("verdict").asText()).isEqualTo("pass");
        }
    }

    static List<String> shippedPlans() {
        return Home.filesIn(Product.HOME.plans(), ".jmx").stream()
                .map(plan -> FilenameUtils.getBaseName(plan.toString()))
                .toList();
    }

    @Tag("release")
    @ParameterizedTest
    @MethodSource("shippedPlans")
    void onTheSecondJdkEachPlanPassesWithoutAWarning(String plan) throws IOException {
        Finished run = Unzipped.proofload("run", plan, "--smoke")
                .env("JAVA_HOME", Jdks.second().toString())
                .run()
                .assertExit(0);

        assertThat(run.summary().at("/run/environment/java").asText())
                .doesNotStartWith("" + Runtime.version().feature());
        assertThat(run.console()).doesNotContain("WARNING");
    }

    @Tag("release")
    @Test
    void onTheSecondJdkTheGuiRunsEveryFeatureAndGroovy() throws IOException {
        try (Gui gui = new Gui(MixedPlan.under(Unzipped.proofload("gui"))
                .env("JAVA_HOME", Jdks.second().toString()))) {
            MixedPlan.assertPassed(gui.run());
        }
    }

    /** The jars that a part's list names, each with a licence. */
    private static List<String> listed(String part) throws IOException {
        return Pattern.compile("(?m)^\\S+:(\\S+):(\\S+)\\R(  .*\\R)?  Licence: (?!Unknown)")
                .matcher(Files.readString(HOME.resolve("licenses/proofload-" + part + "/THIRD-PARTY.txt")))
                .results()
                .map(library -> library.group(1) + "-" + library.group(2) + ".jar")
                .toList();
    }

    /** A library's jar of data is listed as the library. */
    private static List<String> names(Stream<Path> files) {
        return files.map(file -> file.getFileName().toString().replace("-data.jar", ".jar"))
                .toList();
    }

    private static List<String> entries(String jar) throws IOException {
        try (ZipFile file = new ZipFile(HOME.resolve(jar).toFile())) {
            return file.stream().map(ZipEntry::getName).toList();
        }
    }
}
