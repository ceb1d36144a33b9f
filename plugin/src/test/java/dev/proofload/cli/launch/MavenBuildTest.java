package dev.proofload.cli.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.proofload.cli.maven.MavenBuild;
import dev.proofload.fork.JMeterInstall;
import dev.proofload.process.Home;
import dev.proofload.testing.Engine;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The goals' work, around runs in process. ExampleProjectTest has jmeter-maven-plugin itself between them. */
class MavenBuildTest {
    @TempDir
    Path project;

    private Path target;
    private Path jmeter;
    private final ByteArrayOutputStream console = new ByteArrayOutputStream();

    /** What the configure goal leaves. */
    @BeforeEach
    void configure() throws IOException {
        target = project.resolve("target");
        jmeter = target.resolve("home/jmeter");
        Files.createDirectories(jmeter.resolve("bin"));
        Files.writeString(jmeter.resolve("bin/jmeter.properties"), "user.properties=user.properties");
        Files.writeString(jmeter.resolve("bin/user.properties"), "rounds=2\nlabel_text=pom");
        FileUtils.touch(jmeter.resolve("lib/ext/proofload-plugin-0.1.0.jar").toFile());
        writeCore("5.6.3");
        writeConfig(0);
    }

    @Test
    void everyPlanGetsItsRowAndOneThatFailsFailsTheBuild() throws Exception {
        MavenBuild build = prepared(Map.of("limits", "pom: errors == 0"));
        run("first", Map.of());
        run("second", Map.of("PROOFLOAD_LABEL_TEXT", "other"));

        assertThat(judge(build, 2)).contains("Not every plan passed (second: inconclusive).");
        assertThat(console.toString(StandardCharsets.UTF_8))
                .containsPattern("(?m)^first +pass +8 +0 .*report.html$")
                .containsPattern("(?m)^second +inconclusive ");
        assertThat(target.resolve("proofload/index.html")).content().contains("first", "second");
    }

    @Test
    void dashDWinsOverTheEnvironmentAndThatOverTheProject() throws Exception {
        MavenBuild build = prepared(Map.of("rounds", "3", "password", "not-for-target"));
        Engine.Outcome run = run("plan", Map.of("PROOFLOAD_ROUNDS", "5", "PROOFLOAD_LABEL_TEXT", "env"));
        Path mavenFiles = Path.of(properties().get(MavenFiles.PROPERTY));

        assertThat(judge(build, 1)).isEmpty();
        assertThat(run.label("env").path("count").asInt()).isEqualTo(12);
        assertThat(mavenFiles).doesNotExist();
        assertThat(FileUtils.listFiles(target.toFile(), null, true))
                .noneSatisfy(file ->
                        assertThat(file).content(StandardCharsets.ISO_8859_1).contains("not-for-target"));
    }

    @Test
    void pathInAParameterIsRelativeToWhereMavenWasStarted() throws Exception {
        Files.writeString(project.resolve("words.csv"), "apple\n");
        MavenBuild build = prepared(Map.of("words", "words.csv"));
        Path plan = LaunchedPlan.write(target.resolve("jmeter/testFiles/plan.jmx"), """
                <CSVDataSet guiclass='TestBeanGUI' testclass='CSVDataSet' testname='Words'>
                <stringProp name='filename'>${__P(words)}</stringProp><stringProp name='variableNames'>word</stringProp>
                <stringProp name='delimiter'>,</stringProp><boolProp name='recycle'>true</boolProp>
                <stringProp name='shareMode'>shareMode.all</stringProp></CSVDataSet><hashTree/>
                <DebugSampler guiclass='TestBeanGUI' testclass='DebugSampler' testname='${word}'/><hashTree/>""");

        assertThat(LaunchedPlan.run(plan, Map.of(), properties())
                        .label("apple")
                        .path("count")
                        .asInt())
                .isEqualTo(8);
        assertThat(judge(build, 1)).isEmpty();
    }

    @Test
    void unusableParameterFailsTheBuild() throws Exception {
        MavenBuild build = prepared(Map.of("rounds", "many"));

        assertThat(run("plan", Map.of()).findings()).contains("Parameter rounds", "many");
        assertThat(judge(build, 1)).contains("Not every plan passed (plan: could not run).");
    }

    @Test
    void planThatLeftNoVerdictFailsTheBuild() throws Exception {
        MavenBuild build = prepared(Map.of("proofload.addVerdict", "false"));
        run("plan", Map.of());

        assertThat(judge(build, 1).orElseThrow()).contains("plan: could not run", "left no verdict");
    }

    @Test
    void planThatNeverStartedFailsTheBuildBesideOneThatPassed() throws Exception {
        MavenBuild build = prepared(Map.of());
        run("plan", Map.of());

        assertThat(judge(build, 2).orElseThrow()).contains("1 plan never started");
    }

    @Test
    void earlierBuildLeavesNeitherItsVerdictNorItsPlans() throws Exception {
        MavenBuild earlier = prepared(Map.of());
        run("plan", Map.of());
        assertThat(judge(earlier, 1)).isEmpty();
        configure();

        assertThat(judge(prepared(Map.of()), 0).orElseThrow()).contains("No plan ran");
        assertThat(target.resolve("jmeter/testFiles/plan.jmx")).doesNotExist();
        assertThat(judge(new MavenBuild(target, target, Map.of()), 1).orElseThrow())
                .contains("prepare goal");
    }

    @Test
    void olderGroovyIsReplacedAndAnotherLineStays() throws IOException {
        for (String jar : List.of("groovy-3.0.20.jar", "groovy-json-3.0.20.jar", "groovy-xml-4.0.1.jar")) {
            Files.createFile(jmeter.resolve("lib").resolve(jar));
        }
        for (String jar : List.of(
                "groovy-3.0.25.jar",
                "groovy-json-3.0.25.jar",
                "groovy-xml-3.0.25.jar",
                "jmeter-prometheus-plugin-0.6.0.jar")) {
            Files.createFile(project.resolve(jar));
        }

        prepared(Map.of()).close();

        assertThat(Home.filesIn(jmeter.resolve("lib"), ".jar"))
                .map(jar -> jar.getFileName().toString())
                .containsExactly("groovy-3.0.25.jar", "groovy-json-3.0.25.jar", "groovy-xml-4.0.1.jar");
        assertThat(new JMeterInstall(jmeter).hasPrometheusPlugin()).isTrue();
        assertThat(properties()).containsEntry("jmeterengine.nongui.port", "0");
    }

    @Test
    void projectThatIsSetUpWronglyIsToldWhatToChange() throws IOException {
        assertThatThrownBy(() -> prepared(Map.of("proofload.engines", "127.0.0.1:1099")))
                .hasMessageContaining("proofload run");
        Files.delete(jmeter.resolve("lib/ext/proofload-plugin-0.1.0.jar"));
        assertThatThrownBy(() -> prepared(Map.of())).hasMessageContaining("<jmeterExtensions>");
        writeCore("5.5");
        assertThatThrownBy(() -> prepared(Map.of())).hasMessageContaining("<jmeterVersion>");
        Files.delete(target.resolve("config.json"));
        assertThatThrownBy(() -> prepared(Map.of())).hasMessageContaining("configure goal");
    }

    private MavenBuild prepared(Map<String, String> userProperties) throws IOException {
        MavenBuild build = new MavenBuild(target, target.resolve("proofload"), userProperties);
        build.prepare(project, Home.filesIn(project, ".jar"));
        return build;
    }

    private Engine.Outcome run(String name, Map<String, String> environment) throws Exception {
        Path plan = LaunchedPlan.write(target.resolve("jmeter/testFiles/" + name + ".jmx"), "");
        return LaunchedPlan.run(plan, environment, properties());
    }

    /** What JMeter would start with. */
    private Map<String, String> properties() {
        Properties loaded = new JMeterInstall(jmeter).properties();
        Map<String, String> properties = new HashMap<>();
        loaded.stringPropertyNames().forEach(name -> properties.put(name, loaded.getProperty(name)));
        return properties;
    }

    private Optional<String> judge(MavenBuild build, int plansRun) throws IOException {
        writeConfig(plansRun);
        try (build) {
            return build.judge(new PrintStream(console, true, StandardCharsets.UTF_8));
        }
    }

    private void writeConfig(int plansRun) throws IOException {
        Map<String, Object> configuration = Map.of(
                "jmeterDirectoryPath",
                jmeter.toString(),
                "resultFilesLocations",
                Collections.nCopies(plansRun, "a.csv"));
        new ObjectMapper()
                .writeValue(target.resolve("config.json").toFile(), Map.of("configurations", List.of(configuration)));
    }

    private void writeCore(String version) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes().putValue("Implementation-Version", version);
        new JarOutputStream(Files.newOutputStream(jmeter.resolve("lib/ext/ApacheJMeter_core.jar")), manifest).close();
    }
}
