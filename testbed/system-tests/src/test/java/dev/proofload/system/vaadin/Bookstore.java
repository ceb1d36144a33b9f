package dev.proofload.system.vaadin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.cli.demo.RunningDemo;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Demos;
import dev.proofload.system.harness.Product;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;

/** Runs the Vaadin plans against a bookstore that a test has started. */
public final class Bookstore {
    private Bookstore() {}

    /** Shared. Its views have a button and a field that the plans have never seen, and it polls often. */
    public static RunningDemo changed() {
        return Demos.shared("bookstore", "--bookstore.extra-controls=true", "--bookstore.poll-interval=300");
    }

    /** One user and one loop without pauses, unless the {@code name=value} settings say otherwise. It is a smoke run, so that a busy machine cannot make it inconclusive. */
    public static Command run(String plan, RunningDemo demo, String... settings) {
        Map<String, String> parameters = Demos.parameters(demo, plan);
        parameters.putAll(Map.of("threadCount", "1", "rampUpPeriod", "0", "loops", "1", "thinkScale", "0"));
        for (String setting : settings) {
            parameters.put(setting.split("=", 2)[0], setting.split("=", 2)[1]);
        }
        return Product.proofload("run", plan, "--smoke").parameters(parameters);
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
