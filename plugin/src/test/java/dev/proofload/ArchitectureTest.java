package dev.proofload;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.type;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.proofload.jmeter.internals.LogTap;
import dev.proofload.run.LoadContext;
import dev.proofload.run.Run;
import java.io.IOException;
import java.net.Socket;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.net.SocketFactory;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the table of packages in docs/architecture.md. */
class ArchitectureTest {
    private static final String ROOT = "dev.proofload.";
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.proofload");
    private static final Set<String> FEATURES =
            Set.of("http", "vaadin", "mqtt", "grpc", "stores", "atomicity", "invariants", "load", "monitor", "faults");
    /** What each layer may use, besides all that those may use. */
    private static final Map<String, Set<String>> USES = Map.ofEntries(
            Map.entry("net", Set.of("settings", "concurrent")),
            Map.entry("expect", Set.of("settings")),
            Map.entry("har", Set.of("net")),
            Map.entry("verdict", Set.of("results", "settings")),
            Map.entry("run", Set.of("verdict", "concurrent")),
            Map.entry("report", Set.of("verdict")),
            Map.entry("importing", Set.of("verdict")),
            Map.entry("process", Set.of("net")),
            Map.entry("jmeter", Set.of("run", "net", "expect", "report", "importing")),
            Map.entry("plan", Set.of("jmeter", "har")),
            Map.entry("fork", Set.of("plan", "process")),
            Map.entry("distributed", Set.of("fork")),
            Map.entry("stores", Set.of("grpc")),
            Map.entry("atomicity", Set.of("stores")),
            Map.entry("atomicity.jmeter", Set.of("stores.jmeter")),
            Map.entry("invariants", Set.of("stores")),
            Map.entry("invariants.jmeter", Set.of("stores.jmeter", "http.jmeter")),
            Map.entry("faults", Set.of("process")),
            Map.entry("faults.jmeter", Set.of("plan")),
            Map.entry("vaadin", Set.of("har")),
            Map.entry("vaadin.jmeter", Set.of("plan", "http.jmeter")),
            Map.entry("load.jmeter", Set.of("http.jmeter")));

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
        "distributed,vaadin",
        "distributed,atomicity",
        "other,run"
    })
    void theTableForbids(String from, String to) {
        assertThat(mayUse(from, to)).isFalse();
    }

    @Test
    void theCoreAndTheFeaturesKnowNeitherJMeterNorSwing() {
        noClasses()
                .that()
                .resideOutsideOfPackages(
                        "..jmeter..", ROOT + "plan..", ROOT + "fork..", ROOT + "distributed..", ROOT + "cli..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.jmeter..", "org.apache.jorphan..", "javax.swing..", "java.awt..")
                .check(CLASSES);
    }

    /** The Prometheus plugin's fields are not JMeter's, and a run is judged without them. */
    @Test
    void onlyOnePackageReachesIntoJMeter() {
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT + "jmeter.internals")
                .and()
                .haveNameNotMatching(ROOT + "monitor.jmeter.Plugin(Server|Series)")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(FieldUtils.class, java.lang.reflect.Field.class, StackWalker.class)
                .orShould()
                .callMethodWhere(target(nameMatching("setAccessible|trySetAccessible|privateLookupIn")))
                .orShould()
                .callMethodWhere(target(owner(type(LogTap.Entry.class))).and(target(nameMatching("message|source"))))
                .check(CLASSES);
    }

    /** JMeter's own client is only warmed and given faults for JMeter's samplers, and lends its NTLM and Kerberos to ours. */
    @Test
    void thereIsOneHttpClient() {
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT + "net..")
                .and()
                .haveNameNotMatching(".*\\.(StockWarmStart|FaultyStockClient|ManagedLogins)(\\$.*)?")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\.net\\.http\\..*|.*\\.Https?URLConnection|.*\\.HTTP(HC4|Java|HCAbstract)Impl"
                        + "|org\\.apache\\.(hc|http\\.impl\\.(client|conn|nio))\\..*")
                .check(CLASSES);
    }

    @Test
    void theClientsSocketsAreInOnePlace() {
        noClasses()
                .that()
                .resideInAPackage(ROOT + "net..")
                .and()
                .haveNameNotMatching(".*\\.TcpWire(\\$.*)?")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(SocketChannel.class, SocketFactory.class)
                .orShould()
                .callConstructorWhere(target(owner(type(Socket.class))))
                .check(CLASSES);
    }

    @Test
    void featuresSeeOnlyANarrowViewOfTheRun() {
        noClasses()
                .that()
                .resideInAnyPackage(packagesOf(FEATURES.stream()))
                .and()
                .resideOutsideOfPackage("..jmeter..")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Run.class)
                .check(CLASSES);
        noClasses()
                .that()
                .resideInAnyPackage(packagesOf(FEATURES.stream().filter(name -> !name.matches("load|monitor"))))
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(LoadContext.class)
                .check(CLASSES);
        noClasses()
                .that()
                .resideInAnyPackage(packagesOf(FEATURES.stream()))
                .should()
                .accessTargetWhere(JavaAccess.Predicates.targetOwner(type(Run.class))
                        .and(JavaAccess.Predicates.target(nameMatching("end|interrupt|onSummary|summary"))))
                .check(CLASSES);
    }

    /** Lit's templates have a syntax that only looks the same. */
    @Test
    void patternsForJMetersExpressionsAreInTheSettings() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
            assertThat(files.filter(Files::isRegularFile)
                            .filter(file -> !file.startsWith("src/main/java/dev/proofload/settings"))
                            .filter(file -> !file.endsWith("LitTemplate.java")))
                    .allSatisfy(file -> assertThat(Files.readString(file).contains("\\\\$\\\\{"))
                            .as(file + " has a pattern of its own; put it in Expressions")
                            .isFalse());
        }
    }

    @Test
    void oneClassUsesTheInternalsOfHiveMqsClient() {
        noClasses()
                .that()
                .haveNameNotMatching(".*\\.HiveClient(\\$.*)?")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("com.hivemq.client.internal..")
                .check(CLASSES);
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching(ROOT + "(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void noTwoClassesShareAName() {
        assertThat(CLASSES.stream().filter(JavaClass::isTopLevelClass).map(JavaClass::getSimpleName))
                .filteredOn(name -> !name.equals("package-info"))
                .doesNotHaveDuplicates();
    }

    @Test
    void eachPackageSaysWhatItIsFor() {
        assertThat(CLASSES.stream().map(JavaClass::getPackageName).distinct())
                .allSatisfy(name -> assertThat(Path.of("src/main/java", name.replace('.', '/'), "package-info.java"))
                        .exists());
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

    private static String[] packagesOf(Stream<String> features) {
        return features.map(feature -> ROOT + feature + "..").toArray(String[]::new);
    }

    private static boolean mayUse(String from, String to) {
        return from.equals(to) || from.equals("cli") || uses(from).anyMatch(used -> mayUse(used, to));
    }

    private static Stream<String> uses(String layer) {
        String feature = StringUtils.removeEnd(layer, ".jmeter");
        Stream<String> ofItsKind = !FEATURES.contains(feature)
                ? Stream.empty()
                : layer.equals(feature) ? Stream.of("run", "net", "expect") : Stream.of(feature, "jmeter");
        return Stream.concat(ofItsKind, USES.getOrDefault(layer, Set.of()).stream());
    }

    private static String layer(JavaClass type) {
        List<String> path =
                List.of(StringUtils.removeStart(type.getPackageName(), ROOT).split("\\."));
        return path.indexOf("jmeter") > 0 && FEATURES.contains(path.get(0)) ? path.get(0) + ".jmeter" : path.get(0);
    }
}
