package dev.proofload.jmeter.network;

import static dev.proofload.testing.NetworkStep.begin;
import static dev.proofload.testing.NetworkStep.end;
import static dev.proofload.testing.NetworkStep.untilFelt;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.load.jmeter.HttpRequestSampler;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Plans;
import dev.proofload.testing.SampleKinds;
import dev.proofload.testing.WebServer;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.jmeter.protocol.http.sampler.HTTPSamplerProxy;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.threads.PostThreadGroup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultReachTest {
    private final List<String> arrived = new CopyOnWriteArrayList<>();
    private final SampleKinds samples = new SampleKinds();
    private String url;
    private boolean stock = true;

    private void serveOn(WebServer server) {
        url = server.page("/", 200, exchange -> {
            arrived.add(exchange.getRequestURI().getQuery());
            return "ok";
        });
    }

    private TestElement get(String name, long timeout) {
        if (!stock) {
            return Plans.element(
                    new HttpRequestSampler(), name, "url=" + url + "?" + name, "timeout=" + timeout, "insecure=true");
        }
        HTTPSamplerProxy request = Plans.get(name, url + "?" + name);
        request.setResponseTimeout(Long.toString(timeout));
        request.setConnectTimeout(Long.toString(timeout));
        return request;
    }

    private TestElement get(String name) {
        return get(name, 60_000);
    }

    private static Engine.Outcome run(Object... children) throws Exception {
        return Engine.run(Plans.plan(children), "threadCount=1", "loops=1", "proofload.smoke=true");
    }

    @ParameterizedTest
    @CsvSource({"true, false", "true, true", "false, false"})
    void jmetersHttpRequestsAndOursMeetEachFaultAlikeAndTearDownMeetsNone(boolean jmeters, boolean tls)
            throws Exception {
        try (WebServer server = tls ? WebServer.secure() : new WebServer()) {
            serveOn(server);
            stock = jmeters;

            Engine.Outcome run = run(
                    samples,
                    Plans.users(
                            get("before"),
                            begin("refuse"),
                            get("refused"),
                            untilFelt("drop-replies"),
                            get("dropped"),
                            untilFelt("drop-replies"),
                            get("droppedOnNew"),
                            begin("reset"),
                            get("reset"),
                            begin("blackhole"),
                            get("unconnected", 100),
                            untilFelt("blackhole"),
                            get("waited"),
                            untilFelt("blackhole"),
                            get("swallowed"),
                            begin("delay 150ms"),
                            get("delayed"),
                            begin("delay 1h"),
                            get("late", 100),
                            end(),
                            get("after"),
                            begin("refuse")),
                    Plans.stockGroup(new PostThreadGroup(), 1, 1, get("tearDown")));

            assertThat(samples.all)
                    .containsExactly(
                            "before",
                            "refused: connection-refused",
                            "dropped: connection-reset",
                            "droppedOnNew: connection-reset",
                            "reset: connection-reset",
                            "unconnected: timeout",
                            "waited",
                            "swallowed: connection-reset",
                            "delayed",
                            "late: timeout",
                            "after",
                            "tearDown");
            assertThat(arrived)
                    .contains("dropped", "droppedOnNew")
                    .doesNotContain("refused", "unconnected", "swallowed")
                    .doesNotHaveDuplicates();
            assertThat(run.label("delayed").path("max").asDouble()).isGreaterThanOrEqualTo(149);
            assertThat(run.findingCodes()).doesNotContain("network-fault-unreached");
        }
    }

    @Test
    void samplersThatNoFaultActsOnAreNamed() throws Exception {
        try (WebServer server = new WebServer()) {
            serveOn(server);
            TestElement ofJava = get("java");
            ofJava.setProperty(HTTPSamplerProxy.IMPLEMENTATION, "Java");

            Engine.Outcome run = run(Plans.users(begin("refuse"), Plans.groovy("Script", "1"), ofJava));

            assertThat(arrived).containsExactly("java");
            assertThat(run.findings()).contains("\"Script\" (JSR223Sampler)", "implementation is not HttpClient4");
        }
    }

    @Test
    void aPlanInWhichFaultsWouldActOnNothingIsRefused() throws Exception {
        Engine.Outcome run = run(samples, Plans.users(begin("refuse"), Plans.groovy("Script", "1")));

        assertThat(run.assertExit(2).findings()).contains("act on none of this plan's samplers: \"Script\"");
        assertThat(samples.all).isEmpty();
    }
}
