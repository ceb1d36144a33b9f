package dev.proofload.jmeter;

import static dev.proofload.testing.Plans.classic;
import static dev.proofload.testing.Plans.element;
import static dev.proofload.testing.Plans.flowControl;
import static dev.proofload.testing.Plans.get;
import static dev.proofload.testing.Plans.node;
import static dev.proofload.testing.Plans.openModel;
import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.transaction;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.proofload.testing.Engine;
import dev.proofload.testing.Engine.Outcome;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.jmeter.extractor.BeanShellPostProcessor;
import org.apache.jmeter.protocol.http.sampler.HTTPSamplerProxy;
import org.apache.jmeter.sampler.TestAction;
import org.apache.jmeter.testelement.TestElement;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Samples that are still in flight when their group ends. */
class UnfinishedSamplesTest {
    @AutoClose
    private final WebServer server = new WebServer();

    UnfinishedSamplesTest() throws IOException {}

    @ParameterizedTest
    @ValueSource(strings = {"duration=1", "loops=1"})
    void aRequestWithNoTimeoutOfItsOwnEndsAsATimeout(String end) throws Exception {
        Outcome run = Engine.run(
                plan(classic(
                        "Users",
                        "num_threads=1 " + end,
                        transaction("Visit", true, withoutTimeout("Hanging", server.slowPage("/hang", 600_000))))),
                "timeout=500");

        assertThat(run.verdict()).isEqualTo("fail");
        assertThat(run.summary().path("errorKinds")).hasToString("{\"timeout\":1}");
        assertThat(run.folder().jtl()).content().contains("SocketTimeoutException");
    }

    @Test
    void aSlowRequestIsLeftAloneBeforeThePlannedEndAndWithinItsOwnTimeout() throws Exception {
        String slow = server.slowPage("/slow", 800);
        HTTPSamplerProxy patient = get("Patient", slow);
        patient.setResponseTimeout("60000");

        Outcome run = Engine.run(
                plan(
                        classic("Timed", "num_threads=1 loops=1 duration=600", withoutTimeout("Slow", slow)),
                        classic("Counted", "num_threads=1 loops=1", patient)),
                "timeout=500");

        assertThat(run.verdict()).as(run.console()).isEqualTo("pass");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whatAStopCutsOffIsNotChargedToTheTarget(boolean parent) throws Exception {
        AtomicInteger waiting = new AtomicInteger();
        String held = server.page("/held", 200, exchange -> {
            waiting.incrementAndGet();
            Thread.sleep(600_000);
            return "ok";
        });
        String afterIt = server.page("/after", 200, exchange -> {
            await().until(() -> waiting.get() > 0);
            return "ok";
        });
        TestElement check =
                element(new BeanShellPostProcessor(), "Check", "script=Integer.parseInt(prev.getResponseCode());");

        Outcome run = Engine.run(plan(
                classic("Cut", "num_threads=1 loops=1", transaction("Visit", parent, node(get("Held", held), check))),
                classic(
                        "Stopper",
                        "num_threads=1 loops=1",
                        get("After", afterIt),
                        flowControl(TestAction.STOP_NOW, TestAction.TEST))));

        assertThat(run.summary().path("labels").fieldNames()).toIterable().containsExactly("After");
        assertThat(run.findings()).contains("cut off 1 sample of \"Cut\"");
        assertThat(run.findingCodes()).doesNotContain("element-crashed");
    }

    @Test
    @Tag("timing")
    void anOpenModelPassesWhenItCutsOffAHealthyTargetButNotOneThatHangs() throws Exception {
        AtomicInteger answered = new AtomicInteger();
        String freezing = server.page("/freezing", 200, exchange -> {
            Thread.sleep(answered.incrementAndGet() > 2 ? 600_000 : 0);
            return "ok";
        });
        String schedule = "rate(20/sec) even_arrivals(2 sec)";

        Outcome healthy = Engine.run(plan(openModel(schedule, get("Work", server.slowPage("/work", 300)))));
        Outcome frozen = Engine.run(plan(openModel(schedule, get("Work", freezing))));

        assertThat(healthy.verdict()).as(healthy.console()).isEqualTo("pass");
        assertThat(healthy.findingCodes()).contains("samples-cut-off");
        assertThat(frozen.verdict()).as(frozen.console()).isEqualTo("inconclusive");
        assertThat(frozen.findingCodes()).contains("samples-unanswered");
    }

    private static HTTPSamplerProxy withoutTimeout(String name, String url) {
        HTTPSamplerProxy sampler = get(name, url);
        sampler.setResponseTimeout("");
        return sampler;
    }
}
