package dev.proofload.system.grpc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.cli.demo.RunningDemo;
import dev.proofload.system.harness.Demos;
import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.Engine;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GrpcRampTest {

    private static Engine.Outcome against(RunningDemo store, String... settings) throws Exception {
        Stream<String> demo =
                Demos.parameters(store, "grpc-ramp").entrySet().stream().map(Object::toString);
        Stream<String> brief = Stream.of("threadCount=1", "rampUpPeriod=0", "loops=2", "proofload.smoke=true");
        return Engine.run(
                Product.plan("grpc-ramp"),
                Stream.of(demo, brief, Stream.of(settings))
                        .flatMap(part -> part)
                        .toArray(String[]::new));
    }

    @Test
    void refusalsUnderStatusOkFailTheRun() {
        Finished run = Product.proofload(
                        "run", "grpc-ramp", "--smoke", "-JwrongEvery=3", "-JgrpcMetadata=authorization: Bearer sesame")
                .run()
                .assertExit(1);
        assertThat(run.summary().at("/total/count").asInt()).isEqualTo(6);
        assertThat(run.summary().at("/errorKinds/assertion").asInt()).isEqualTo(2);
        assertThat(run.console() + run.summary()).doesNotContain("sesame");
    }

    @Test
    void whatCreateWroteCanBeListed() throws Exception {
        RunningDemo store = Demos.shared("store");
        assertThat(against(store).verdict()).isEqualTo("pass");
        Engine.Outcome listed = against(
                store, "grpcMethod=proto.DatabaseService/ReadAll", "grpcExpect={\"entries\": [{\"sensorId\": 1002}]}");
        assertThat(listed.verdict()).as(listed.console()).isEqualTo("pass");
    }

    @Test
    void aCommitWithoutPrepareIsSeenAsRefused() throws Exception {
        Engine.Outcome run = against(
                Demos.shared("store"),
                "grpcMethod=proto.DatabaseService/Commit",
                "grpcRequest={\"transaction_id\": \"${__UUID()}\"}");
        assertThat(run.summary().at("/errorKinds/assertion").asInt()).isEqualTo(2);
    }

    @Test
    void aMisspeltFieldStopsTheRunBeforeAnyLoad() throws Exception {
        Engine.Outcome run = against(Demos.shared("store"), "grpcRequest={\"sensorID\": ${__threadNum}}");
        assertThat(run.exitStatus()).isEqualTo(2);
        assertThat(run.findings()).contains("The nearest are: sensorId");
    }
}
