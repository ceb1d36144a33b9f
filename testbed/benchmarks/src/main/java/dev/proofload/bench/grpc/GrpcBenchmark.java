package dev.proofload.bench.grpc;

import dev.proofload.bench.Benchmark;
import dev.proofload.bench.CpuCost;
import dev.proofload.bench.Figure;
import dev.proofload.bench.Measurement;
import dev.proofload.bench.Rounds;
import dev.proofload.cli.demo.RunningDemo;
import dev.proofload.grpc.jmeter.GrpcCall;
import dev.proofload.grpc.jmeter.GrpcConnection;
import dev.proofload.system.harness.Demos;
import dev.proofload.testing.Plans;
import java.util.List;
import java.util.Map;
import org.apache.jmeter.threads.ThreadGroup;

/** A gRPC Call that checks its response beside {@link StubSampler}, both calling the store demo's Create. */
public final class GrpcBenchmark implements Benchmark {
    @Override
    public List<Measurement> measurements() {
        return List.of(cpu(10, Rounds.of(24, 25)), cpu(100, Rounds.of(5, 25)));
    }

    private static Measurement cpu(int users, Rounds rounds) {
        String what = "CPU per unary call, " + users + " users";
        return Measurement.of(what, 140, () -> {
            try (RunningDemo store = Demos.start("store")) {
                Map<String, String> demo = Demos.parameters(store, "grpc-ramp");
                String target = "target=" + demo.get("grpcTarget");
                System.out.println("Microseconds: ours, the stub");
                double[][] micros = rounds.run(List.of(
                        () -> cost(
                                users,
                                Plans.element(new GrpcConnection(), "Store", target, "schema=" + demo.get("grpcProto")),
                                Plans.element(
                                        new GrpcCall(),
                                        "Create",
                                        "method=proto.DatabaseService/Create",
                                        "request={\"sensorId\": 1002, \"temperature\": \"15.05\"}",
                                        "expect={\"success\": true}")),
                        () -> cost(users, Plans.element(new StubSampler(), "Create", target))));
                return List.of(Figure.ratio(what, micros[0], micros[1], "µs", 1.15));
            }
        });
    }

    private static double cost(int users, Object... elements) throws Exception {
        return CpuCost.of(Plans.planWithoutVerdict(Plans.stockGroup(new ThreadGroup(), users, -1, elements)));
    }
}
