package dev.proofload.system.vaadin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.cli.demo.RunningDemo;
import dev.proofload.system.harness.Demos;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.Engine;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.stream.Stream;

/** Runs the Vaadin plans against a bookstore that a test has started. */
public final class Bookstore {
    private Bookstore() {}

    /** Shared. Its views have a button and a field that the plans have never seen, and it polls often. */
    public static RunningDemo changed() {
        return Demos.shared("bookstore", "--bookstore.extra-controls=true", "--bookstore.poll-interval=300");
    }

    /**
     * Runs in this JVM: one user and one loop without pauses, unless the {@code name=value} settings say otherwise. It is
     * a smoke run, so that a busy machine cannot make it inconclusive.
     */
    public static Engine.Outcome run(String plan, RunningDemo demo, String... settings) throws Exception {
        Stream<String> address =
                Demos.parameters(demo, plan).entrySet().stream().map(String::valueOf);
        Stream<String> brief =
                Stream.of("proofload.smoke=true", "threadCount=1", "rampUpPeriod=0", "loops=1", "thinkScale=0");
        return Engine.run(
                Product.plan(plan),
                Stream.concat(Stream.concat(address, brief), Stream.of(settings))
                        .toArray(String[]::new));
    }

    public static void plant(RunningDemo demo, String fault, int every) throws Exception {
        faults(demo, "POST", "/" + fault + "/" + every);
    }

    public static void heal(RunningDemo demo) throws Exception {
        faults(demo, "DELETE", "");
    }

    private static void faults(RunningDemo demo, String method, String path) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create(demo.addresses().get(0) + "/actuator/faults" + path))
                .method(method, HttpRequest.BodyPublishers.noBody())
                .build();
        assertThat(HttpClient.newHttpClient()
                        .send(request, HttpResponse.BodyHandlers.discarding())
                        .statusCode())
                .isEqualTo(204);
    }
}
