package dev.proofload.system.cli;

import static dev.proofload.system.harness.Product.proofload;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunCommandTest {
    @AutoClose
    private final WebServer server = new WebServer();

    private final String url = server.slowPage("/", 2);

    RunCommandTest() throws IOException {}

    @Test
    void planWithNoneOfOurElementsPassesWithItsRelativePathsAndStaysUnchanged() throws IOException {
        Path plan = StockPlan.with(StockPlan.include("part.jmx"));
        Files.writeString(plan.resolveSibling("part.jmx"), StockPlan.fragment(StockPlan.groovy("'included'")));
        String before = Files.readString(plan);

        Finished run = run(plan).run().assertExit(0);

        assertThat(run.summary().at("/labels/Get apple/count").asInt())
                .isEqualTo(server.requests())
                .isEqualTo(6);
        assertThat(run.summary().at("/labels/Extra/count").asInt()).isEqualTo(6);
        assertThat(plan).hasContent(before);
    }

    @Test
    void pathsOnTheCommandLineAreRelativeToTheWorkingFolderAndARunIsNeverOverwritten() throws IOException {
        Path folder = Product.scratch("work");
        Files.writeString(folder.resolve("mine.csv"), "pear\n");
        Command command = run(folder.relativize(StockPlan.with()))
                .with("-Jwords=mine.csv", "--out", "my run")
                .in(folder);

        assertThat(command.run()
                        .assertExit(0)
                        .summaryIn(Path.of("my run"))
                        .at("/labels/Get pear/count")
                        .asInt())
                .isEqualTo(6);
        assertThat(command.run().assertExit(2).console()).contains("earlier run");
        assertThat(server.requests()).isEqualTo(6);
    }

    @Test
    void moduleControllerRunsTheDisabledControllerItPointsAt() throws IOException {
        Path plan = StockPlan.with("""
                <GenericController guiclass='LogicControllerGui' testclass='GenericController' testname='Part' enabled='false'/>
                <hashTree>%s</hashTree>
                <ModuleController guiclass='ModuleControllerGui' testclass='ModuleController' testname='Use'>
                  <collectionProp name='ModuleController.node_path'>
                    <stringProp name='0'>Test Plan</stringProp><stringProp name='1'>Stock</stringProp>
                    <stringProp name='2'>Users</stringProp><stringProp name='3'>Part</stringProp>
                  </collectionProp>
                </ModuleController><hashTree/>""".formatted(StockPlan.groovy("1")));

        assertThat(run(plan)
                        .run()
                        .assertExit(0)
                        .summary()
                        .at("/labels/Extra/count")
                        .asInt())
                .isEqualTo(6);
    }

    @Test
    void brokenLimitFails() throws IOException {
        assertThat(run(StockPlan.with())
                        .with("--limit", "max < 1ms")
                        .run()
                        .assertExit(1)
                        .console())
                .contains("max");
    }

    @Test
    void closedPortFails() throws IOException {
        proofload("run", StockPlan.with().toString(), "-Jurl=http://127.0.0.1:" + WebServer.closedPort() + "/")
                .run()
                .assertExit(1);
    }

    @Test
    void runWithNoSamplesIsInconclusive() throws IOException {
        run(StockPlan.with()).with("-JthreadCount=0").run().assertExit(3);
    }

    @Test
    void jmeterThatExitsZeroWithoutASummaryDoesNotPass() throws IOException {
        Finished run =
                run(StockPlan.with(StockPlan.groovy("Runtime.runtime.halt(0)"))).run();

        assertThat(run.assertExit(3).console()).contains("no summary", "jmeter.log");
    }

    @Test
    void smokeShrinksAStockThreadGroup() throws IOException {
        Path plan = StockPlan.with();
        Files.writeString(plan, Files.readString(plan).replace("${users}", "50"));

        run(plan).with("--smoke").run().assertExit(0);

        assertThat(server.requests()).isEqualTo(3 * 2);
    }

    @ParameterizedTest
    @CsvSource({
        "-JthreadCound=5, threadCount",
        "--limit=p95 is low, p95 is low",
        "-q=absent.properties, absent.properties",
        "--lib=absent.jar, absent.jar",
        "--jmeter-home=., not a JMeter home",
        "--heap=lots, 512m",
        "--smok, --smoke"
    })
    void badInputExitsTwoBeforeAnyLoad(String argument, String message) throws IOException {
        Finished run = run(StockPlan.with()).with(argument).run().assertExit(2);

        assertThat(run.console()).contains(message).doesNotContain("\tat ");
        assertThat(server.requests()).isZero();
        assertThat(run.folder()).isEmptyDirectory();
    }

    @Test
    void missingDataFileExitsTwo() throws IOException {
        Path plan = StockPlan.with();
        Files.delete(plan.resolveSibling("data/words.csv"));

        assertThat(run(plan).run().assertExit(2).console()).contains("CSV Data Set \"Words\"", "words.csv");
    }

    @Test
    void missingDataFileOfADisabledElementDoesNotMatter() throws IOException {
        String disabled = StockPlan.element("CSVDataSet", "filename", "absent.csv")
                .replace("testname=", "enabled='false' testname=");

        run(StockPlan.with(disabled)).run().assertExit(0);
    }

    @Test
    void missingPluginInAnIncludedPlanIsNamedWithTheCure() throws IOException {
        Path plan = StockPlan.with(StockPlan.include("part.jmx"));
        Files.writeString(
                plan.resolveSibling("part.jmx"), StockPlan.fragment(StockPlan.element("com.example.GoneSampler")));

        assertThat(run(plan).run().assertExit(2).console())
                .contains("class com.example.GoneSampler,", "--lib", "--jmeter-home");
        assertThat(server.requests()).isZero();
    }

    @Test
    void passwordReachesTheTargetButNoCommandLineConsoleOrFile() throws IOException {
        String password = "correct-horse-7";
        List<String> queries = new CopyOnWriteArrayList<>();
        List<String> commandLines = new CopyOnWriteArrayList<>();
        String login = server.page("/login", 403, exchange -> {
            queries.add(exchange.getRequestURI().getQuery());
            ProcessHandle.current()
                    .descendants()
                    .forEach(each -> commandLines.add(each.info().toString()));
            return "refused " + password;
        });
        Path plan = StockPlan.with(StockPlan.groovy(
                "println 'said ' + props.password; throw new IOException('logged ' + props.password)"));

        Finished run = proofload("run", plan.toString(), "-Jurl=" + login)
                .env("PROOFLOAD_PASSWORD", password)
                .run()
                .assertExit(1);

        assertThat(queries).containsOnly("key=" + password);
        assertThat(commandLines).isNotEmpty().noneMatch(line -> line.contains(password));
        assertThat(run.console()).contains("said ****").doesNotContain(password);
        assertThat(run.results().resolve("jmeter.log")).content().contains("logged ****");
        assertThat(run.filesContaining(password)).isEmpty();
    }

    @Test
    void aTokenThatAUserComesByIsMaskedInWhatAScriptPrintsAndLogs() throws Exception {
        Path plan = StockPlan.with(StockPlan.groovy("""
                vars.put('token', 'hush' + System.nanoTime())
                println 'said ' + vars.get('token')
                throw new IOException('logged ' + vars.get('token'))"""));

        Finished run = run(plan).run().assertExit(1);

        assertThat(run.console()).contains("said ****").doesNotContain("hush");
        assertThat(run.results().resolve("jmeter.log")).content().contains("logged ****");
        assertThat(run.filesContaining("hush")).isEmpty();
    }

    @Test
    @Tag("release")
    void aFunctionThatFailsInThePlansVariablesIsSeen() throws IOException {
        assertThat(run(StockPlan.with(variable("${__jexl3(1 +* 2)}")))
                        .run()
                        .assertExit(3)
                        .console())
                .contains("element-crashed", "in the plan's variables");
        assertThat(run(StockPlan.with(variable("${__intSum(one,2)}")))
                        .run()
                        .assertExit(2)
                        .console())
                .contains("A function in the plan's variables failed", "\"one\"")
                .doesNotContain("\tat ");
    }

    private static String variable(String value) {
        return """
                <Arguments guiclass='ArgumentsPanel' testclass='Arguments' testname='Variables'>
                <collectionProp name='Arguments.arguments'><elementProp name='a' elementType='Argument'>
                <stringProp name='Argument.name'>a</stringProp><stringProp name='Argument.value'>%s</stringProp>
                </elementProp></collectionProp></Arguments><hashTree/>""".formatted(value);
    }

    private Command run(Path plan) {
        return proofload("run", plan.toString(), "-Jurl=" + url);
    }
}
