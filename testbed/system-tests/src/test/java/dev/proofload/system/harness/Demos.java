package dev.proofload.system.harness;

import dev.proofload.cli.demo.DemoCatalog;
import dev.proofload.cli.demo.RunningDemo;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The demo targets of demos.json, on free ports. Thread-safe. */
public final class Demos {
    private static final Map<List<Object>, RunningDemo> SHARED = new ConcurrentHashMap<>();

    private Demos() {}

    /** One start for all tests that ask with the same arguments. It ends with the JVM: do not close it. */
    public static RunningDemo shared(String name, String... moreArguments) {
        return SHARED.computeIfAbsent(List.of(name, List.of(moreArguments)), key -> start(name, moreArguments));
    }

    /** A demo for one test, which closes it. */
    public static RunningDemo start(String name, String... moreArguments) {
        return new RunningDemo(
                Product.HOME,
                name,
                Map.of(),
                List.of(moreArguments),
                Product.scratch(name).resolve("demo.log"));
    }

    /** Changes the defect of a running demo of services.jar, and starts its count of chances again. "none" clears it. */
    public static void plant(RunningDemo demo, String defect, int every) throws IOException {
        URI address = URI.create(demo.addresses().get(0) + "/demo/fault?name=" + defect + "&every=" + every);
        HttpURLConnection post = (HttpURLConnection) address.toURL().openConnection();
        post.setRequestMethod("POST");
        post.getInputStream().close();
    }

    /** The parameters, such as host and port, that point a shipped plan at this demo. The map may be changed. */
    public static Map<String, String> parameters(RunningDemo demo, String plan) {
        return demo.fill(DemoCatalog.of(Product.HOME).plan(plan).orElseThrow().parameters());
    }
}
