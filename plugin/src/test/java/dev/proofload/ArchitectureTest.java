package dev.proofload;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the table of packages in docs/architecture.md. */
class ArchitectureTest {
    private static final String ROOT = "dev.proofload.";
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.proofload");
    private static final Set<String> FEATURES = Set.of("vaadin", "mqtt", "grpc", "atomicity", "load", "monitor");
    private static final Set<String> BASE = Set.of("settings", "tls", "results", "verdict", "run");
    private static final Map<String, Set<String>> MAY_USE = Map.of(
            "settings", Set.of(),
            "tls", Set.of("settings"),
            "results", Set.of(),
            "verdict", Set.of("results", "settings"),
            "run", BASE,
            "report", Set.of("results", "verdict", "settings"),
            "importing", Set.of("results", "verdict", "settings"),
            "jmeter", Set.of("settings", "tls", "results", "verdict", "run", "report", "importing"));

    @Test
    void eachPackageUsesOnlyWhatTheTableAllows() {
        List<String> violations = CLASSES.stream()
                .flatMap(source -> source.getDirectDependenciesFromSelf().stream())
                .filter(use -> use.getTargetClass().getPackageName().startsWith(ROOT))
                .filter(use -> !mayUse(layer(use.getOriginClass()), layer(use.getTargetClass())))
                .map(use -> use.getDescription())
                .toList();

        assertThat(CLASSES.size()).isGreaterThan(50);
        assertThat(violations).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "results,settings",
        "vaadin,jmeter",
        "vaadin,report",
        "jmeter,load",
        "mqtt.jmeter,grpc",
        "run,cli",
        "other,run"
    })
    void theTableForbids(String from, String to) {
        assertThat(mayUse(from, to)).isFalse();
    }

    @Test
    void onlyJMeterPackagesAndCommandsKnowJMeterOrSwing() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.proofload..jmeter..", "dev.proofload.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.jmeter..", "org.apache.jorphan..", "javax.swing..", "java.awt..")
                .check(CLASSES);
    }

    @Test
    void theVerdictDoesNoInputOrOutput() {
        noClasses()
                .that()
                .resideInAPackage("dev.proofload.verdict..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.nio.file..", "java.net..")
                .check(CLASSES);
    }

    @Test
    void nothingInThePluginNamesADemoTarget() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("src/main"))) {
            assertThat(files.filter(Files::isRegularFile))
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(Files.readString(file).toLowerCase(Locale.ROOT))
                            .as(file.toString())
                            .doesNotContain("bookstore", "testbed"));
        }
    }

    private static boolean mayUse(String from, String to) {
        String feature = StringUtils.removeEnd(from, ".jmeter");
        if (from.equals(to) || from.equals("cli")) {
            return true;
        }
        if (!FEATURES.contains(feature)) {
            return MAY_USE.getOrDefault(from, Set.of()).contains(to);
        }
        boolean participantOverGrpc = feature.equals("atomicity") && to.equals("grpc");
        boolean element = !from.equals(feature);
        return BASE.contains(to)
                || participantOverGrpc
                || (element && (to.equals(feature) || to.equals("jmeter") || mayUse("jmeter", to)));
    }

    private static String layer(JavaClass type) {
        List<String> path =
                List.of(StringUtils.removeStart(type.getPackageName(), ROOT).split("\\."));
        return path.indexOf("jmeter") > 0 && FEATURES.contains(path.get(0)) ? path.get(0) + ".jmeter" : path.get(0);
    }
}
