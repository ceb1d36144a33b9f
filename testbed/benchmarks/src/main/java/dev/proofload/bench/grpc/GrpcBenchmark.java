package dev.proofload.bench.grpc;

import dev.proofload.bench.Benchmark;
import dev.proofload.bench.CpuCost;
import dev.proofload.bench.Goal;
import dev.proofload.bench.SampleCounter;
import dev.proofload.cli.demo.RunningDemo;
import dev.proofload.grpc.jmeter.GrpcCall;
import dev.proofload.grpc.jmeter.GrpcConnection;
import dev.proofload.system.harness.Demos;
import dev.proofload.testing.Plans;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.jmeter.threads.ThreadGroup;

/** A gRPC Call that checks its response beside {@link StubSampler}, both calling the store demo's Create. */
public final class GrpcBenchmark implements Benchmark {
    private static final Duration PASS = Duration.ofMillis(1800);

    @Override
    public List<Goal> run() throws Exception {
        try (RunningDemo store = Demos.start("store")) {
            Map<String, String> demo = Demos.parameters(store, "grpc-ramp");
            return List.of(cpu(demo, 10, 7), cpu(demo, 100, 2));
        }
    }

    private static Goal cpu(Map<String, String> demo, int users, int warmUpPasses) throws Exception {
        String target = "target=" + demo.get("grpcTarget");
        System.out.println("CPU per unary call with " + users + " users in microseconds: stub, ours");
        double[] micros = CpuCost.medians(
                warmUpPasses,
                7,
                List.of(
                        () -> cost(users, Plans.element(new StubSampler(), "Create", target)),
                        () -> cost(
                                users,
                                Plans.element(new GrpcConnection(), "Store", target, "schema=" + demo.get("grpcProto")),
                                Plans.element(
                                        new GrpcCall(),
                                        "Create",
                                        "method=proto.DatabaseService/Create",
                                        "request={\"sensorId\": 1002, \"temperature\": \"15.05\"}",
                                        "expect={\"success\": true}"))));
        return Goal.ratio("CPU per unary call, " + users + " users", micros[1], micros[0], "microseconds", 1.15);
    }

    private static double cost(int users, Object... elements) throws Exception {
        SampleCounter counter = new SampleCounter();
        return CpuCost.of(
                Plans.planWithoutVerdict(Plans.stockGroup(new ThreadGroup(), users, -1, elements), counter),
                counter::successes,
                PASS);
    }
}
