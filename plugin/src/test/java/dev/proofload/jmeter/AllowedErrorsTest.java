package dev.proofload.jmeter;

import static dev.proofload.testing.Plans.bodyContains;
import static dev.proofload.testing.Plans.element;
import static dev.proofload.testing.Plans.get;
import static dev.proofload.testing.Plans.node;
import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.stockGroup;
import static dev.proofload.testing.Plans.transaction;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proofload.importing.StoredResults;
import dev.proofload.results.Finding;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.intervals.Interval;
import dev.proofload.results.storage.IntervalFile;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.results.storage.StoredJson;
import dev.proofload.testing.Engine;
import dev.proofload.testing.WebServer;
import dev.proofload.verdict.Judge;
import dev.proofload.verdict.Summary;
import dev.proofload.verdict.Verdict;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import java.util.zip.GZIPOutputStream;
import org.apache.jmeter.assertions.DurationAssertion;
import org.apache.jmeter.assertions.ResponseAssertion;
import org.apache.jmeter.reporters.ResultCollector;
import org.apache.jmeter.samplers.SampleSaveConfiguration;
import org.apache.jmeter.threads.AbstractThreadGroup;
import org.apache.jmeter.threads.ThreadGroup;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each run is judged from its folder, from a folder that recorded no causes, and from our and JMeter's result files. */
class AllowedErrorsTest {
    @TempDir
    Path folder;

    private WebServer server;
    private final List<Path> stored = new ArrayList<>();

    @BeforeEach
    void startServer() throws IOException {
        Engine.boot();
        server = new WebServer();
    }

    @AfterEach
    void stopServer() {
        server.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTransactionAndItsStepExcuseNoThirdLabel(boolean parent) throws Exception {
        run(
                "continue",
                transaction("Search", parent, step("/search", n -> n % 10 == 0)),
                step("Cart", n -> n % 20 == 5));
        stored.add(withoutCauses(new RunFolder(stored.get(0)), "counts-only"));

        expect("Search: errors < 20%; /search: errors < 20%", Verdict.FAIL, "2 of 80 samples", "2 in \"Cart\"");
        expect("Search: errors < 20%; Cart: errors < 20%", Verdict.PASS, "excused 6 errors (assertion 6)");
        expect("Search: errors < 20%; /search: errors < 20%; Cart: wrong <= 2", Verdict.PASS, "excused 6 errors");
    }

    @ParameterizedTest
    @CsvSource({
        "false, true, continue",
        "true, true, continue",
        "false, false, startnextloop",
        "true, true, startnextloop"
    })
    void aTransactionsLimitCoversItsOwnStepsAtAnyDepth(boolean outer, boolean inner, String onError) throws Exception {
        run(
                onError,
                transaction(
                        "Order",
                        outer,
                        step("Open", n -> n % 10 == 0),
                        transaction("Pay", inner, step("Card", n -> n % 5 == 0), step("Bank", n -> n % 10 == 0))),
                step("Help", n -> n == 3));

        expect("Order: errors < 60%; Help: errors <= 1", Verdict.PASS, "\"Card\"", "\"Bank\"", "4 in \"Open\"");
        expect("Order: errors < 60%; Pay: errors < 60%", Verdict.FAIL, ": 1 of", "1 in \"Help\"");
        expect("Pay: errors < 60%; Help: errors <= 1", Verdict.FAIL, ": 4 of", "4 in \"Open\"");
        expect("errors < 60%", Verdict.PASS, "1 in \"Help\"");
    }

    @ParameterizedTest
    @CsvSource({"false, true, startnextloop", "true, false, startnextloop", "true, false, continue"})
    void mixedModesGiveNoTransactionAFailureOfItsOwn(boolean outer, boolean inner, String onError) throws Exception {
        run(onError, transaction("Order", outer, transaction("Pay", inner, step("Card", n -> n % 5 == 0))));

        expect("errors < 60%", Verdict.PASS, "excused 8 errors");
        expect("Order: errors < 60%", Verdict.PASS, "excused 8 errors");
    }

    @Test
    void aLabelIsExcusedOnlyWhereItStandsInTheTransaction() throws Exception {
        String outside = server.page("/outside", 200, exchange -> "sorry");
        run(
                "continue",
                transaction("Visit", false, step("Home", n -> n % 2 == 0)),
                node(get("Home", outside), bodyContains("ok")));

        expect("Visit: errors < 60%", Verdict.FAIL, ": 40 of 80");
    }

    @Test
    void anUnrelatedErrorDoesNotHideATransactionThatFailsByItself() throws Exception {
        // Only the parent has this message.
        ResponseAssertion ofTheParent = bodyContains("Number of samples");
        ofTheParent.setTestFieldResponseMessage();
        ofTheParent.setToNotType();
        run("continue", transaction("Order", true, step("Save", n -> false), ofTheParent), step("Help", n -> n == 3));
        stored.add(withoutCauses(new RunFolder(stored.get(0)), "counts-only"));

        expect("errors < 2%", Verdict.FAIL, "\"Order\" failed", "with no failed step");
        expect("errors < 2%; Order: errors <= 100%", Verdict.PASS, "\"Order\" never succeeded");
    }

    @Test
    void aSlowReplyIsNoWrongAnswer() throws Exception {
        DurationAssertion quick = element(new DurationAssertion(), "Quick");
        quick.setAllowedDuration(1);
        run("continue", node(get("Slow", server.slowPage("/slow", 5)), quick), step("Home", n -> n == 7));

        expect("errors < 60%; wrong == 1; Slow: wrong == 0; errors.assertion == 41", Verdict.PASS, "1 wrong answer,");
        expect("errors < 60%; wrong == 0", Verdict.FAIL, "\"wrong == 0\" is broken: 1 of 80");
    }

    /** A request whose nth reply is wrong if the predicate says so. */
    private Object step(String label, IntPredicate fails) {
        AtomicInteger served = new AtomicInteger();
        String url = server.page("/" + label.replace("/", ""), 200, exchange -> {
            // Long enough for JMeter's clock to tell one step from the next.
            Thread.sleep(3);
            return fails.test(served.incrementAndGet()) ? "sorry" : "ok";
        });
        return node(get(label, url), bodyContains("ok"));
    }

    private void run(String onError, Object... steps) throws Exception {
        ThreadGroup group = new ThreadGroup();
        group.setProperty(AbstractThreadGroup.ON_SAMPLE_ERROR, onError);
        RunFolder run = Engine.run(plan(stockGroup(group, 2, 20, steps), saver("csv"), saver("xml")))
                .folder();
        Path older = withoutCauses(run, "older");
        Files.copy(run.jtl(), new RunFolder(older).jtl());
        stored.addAll(List.of(run.path(), older, run.jtl(), folder.resolve("csv"), folder.resolve("xml")));
    }

    private ResultCollector saver(String format) {
        ResultCollector collector = element(new ResultCollector(), format);
        SampleSaveConfiguration save = new SampleSaveConfiguration();
        save.setAsXml(format.equals("xml"));
        collector.setSaveConfig(save);
        collector.setFilename(folder.resolve(format).toString());
        return collector;
    }

    private Path withoutCauses(RunFolder run, String name) throws IOException {
        RunFolder copy = new RunFolder(Files.createDirectory(folder.resolve(name)));
        Files.copy(run.runInfo(), copy.runInfo());
        List<Interval> intervals = new ArrayList<>();
        IntervalFile.read(run.intervals(), intervals::add);
        try (OutputStream file = new GZIPOutputStream(Files.newOutputStream(copy.intervals()))) {
            for (Interval interval : intervals) {
                ObjectNode json = StoredJson.MAPPER.valueToTree(interval);
                assertThat(((ObjectNode) json.get("tally")).remove("causes")).isNotNull();
                file.write(StoredJson.MAPPER.writeValueAsBytes(json));
            }
        }
        return copy.path();
    }

    private void expect(String limits, Verdict verdict, String... words) {
        for (Path results : stored) {
            Aggregate aggregate = new Aggregate();
            Summary summary =
                    Judge.judge(StoredResults.of(results).read(aggregate::add).withLimits(List.of(limits)), aggregate);
            String findings =
                    summary.findings().stream().map(Finding::message).toList().toString();

            assertThat(summary.verdict() + " " + findings)
                    .as("%s from %s", limits, results.getFileName())
                    .startsWith(verdict.toString())
                    .contains(words);
        }
    }
}
