package dev.proofload.grpc.jmeter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.grpc.NotesServer;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Plans;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.apache.jmeter.engine.StandardJMeterEngine;
import org.apache.jmeter.engine.util.NoThreadClone;
import org.apache.jmeter.samplers.SampleEvent;
import org.apache.jmeter.samplers.SampleListener;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.testelement.AbstractTestElement;

/** Small plans against a {@link NotesServer}. */
final class GrpcPlans {
    private GrpcPlans() {}

    /** Keeps every result. */
    static final class Results extends AbstractTestElement implements SampleListener, NoThreadClone {
        final List<SampleResult> all = new CopyOnWriteArrayList<>();

        @Override
        public void sampleOccurred(SampleEvent event) {
            all.add(event.getResult());
        }

        @Override
        public void sampleStarted(SampleEvent event) {}

        @Override
        public void sampleStopped(SampleEvent event) {}
    }

    record Ran(Engine.Outcome outcome, List<SampleResult> results) {
        /** Each sample's code, with an exclamation mark if it failed. */
        List<String> codes() {
            return results.stream()
                    .map(result -> result.getResponseCode() + (result.isSuccessful() ? "" : "!"))
                    .toList();
        }

        SampleResult last() {
            assertThat(results).as(outcome.findings()).isNotEmpty();
            return results.get(results.size() - 1);
        }
    }

    static GrpcConnection connection(NotesServer server, String... settings) {
        return Plans.element(
                Plans.element(new GrpcConnection(), "", "target=" + server.target(), "schema=" + NotesServer.PROTO),
                "Server",
                settings);
    }

    static GrpcCall call(String method, String request, String... settings) {
        return Plans.element(
                Plans.element(new GrpcCall(), "", "method=test.Notes/" + method, "request=" + request),
                method,
                settings);
    }

    static GrpcStreamStep step(String action, String... settings) {
        return Plans.element(Plans.element(new GrpcStreamStep(), "", "action=" + action), action, settings);
    }

    static Ran run(GrpcConnection connection, Object... samplers) throws Exception {
        return run(1, 1, engine -> {}, connection, samplers);
    }

    static Ran run(
            int users,
            int loops,
            Consumer<StandardJMeterEngine> meanwhile,
            GrpcConnection connection,
            Object... samplers)
            throws Exception {
        Results results = new Results();
        Engine.Outcome outcome = Engine.run(
                Plans.plan(connection, Plans.users(samplers), results),
                meanwhile,
                "threadCount=" + users,
                "loops=" + loops,
                "proofload.smoke=true");
        return new Ran(outcome, results.all);
    }
}
