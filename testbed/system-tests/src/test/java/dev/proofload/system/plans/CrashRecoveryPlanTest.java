package dev.proofload.system.plans;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.proofload.cli.demo.RunningDemo;
import dev.proofload.process.Ports;
import dev.proofload.system.harness.Demos;
import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.Engine;
import java.time.Duration;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The plan over HTTP and gRPC. {@link PostgresConsistencyTest} has it over JDBC. */
class CrashRecoveryPlanTest {
    @Test
    void oneCommandKillsAndRestartsTheDemoFindsItsDefectAndLeavesNoProcess() {
        Finished run = Product.proofload("run", "crash-recovery", "--demo", "--smoke", "-Jfault=write-behind")
                .run()
                .assertExit(1);

        // Of the twenty writes in the demo's memory, those in flight were never acknowledged.
        assertThat(run.summary().at("/atomicity/lost").asInt()).isBetween(1, 20);
        assertThat(run.results().resolve("faults.log")).content().contains("Killed process", "is ready");
        String port = StringUtils.substringBetween(run.console(), "demo at http://127.0.0.1:", ".");
        assertThat(port).containsOnlyDigits();
        await().atMost(Duration.ofMinutes(1))
                .until(() -> ProcessHandle.allProcesses()
                        .noneMatch(process ->
                                process.info().commandLine().orElse("").contains("ledger --port=" + port)));
    }

    @Test
    void withNoStoreToWriteToNothingIsKilled() throws Exception {
        Engine.Outcome run = Engine.run(
                        Product.plan("crash-recovery"), "killCommand=false", "startCommand=false", "killAt=0s")
                .assertExit(2);

        assertThat(run.findings()).contains("writeUrl", "grpcTarget", "jdbcUrl");
        assertThat(run.summary().has("faults")).isFalse();
    }

    @Test
    void aGrpcRequestIsCheckedBeforeTheLoadWhateverItsPlaceholdersStandFor() throws Exception {
        Engine.Outcome run = Engine.run(
                        Product.plan("crash-recovery"),
                        "grpcTarget=127.0.0.1:" + Ports.free(),
                        "grpcProto=" + Product.HOME.plans().resolve("data/store.proto"),
                        "writeMethod=proto.DatabaseService/Create",
                        "writeRequest={\"sensorId\": {user}, \"temprature\": \"{value}\"}",
                        "readMethod=proto.DatabaseService/ReadAll",
                        "tryReaders=false",
                        "killCommand=false",
                        "startCommand=false")
                .assertExit(2);

        assertThat(run.findings()).contains("temprature", "temperature").doesNotContain("expected JSON");
    }

    @Tag("release")
    @Test
    void aGrpcStoreInMemoryLosesWritesAndItsUsersConnectAgain() throws Exception {
        int supervisor = Ports.free();
        try (RunningDemo store = Demos.start("store", "--supervisor=" + supervisor)) {
            String post =
                    store.fill(Map.of("", "'{java}' -cp '{demos}/services.jar' dev.proofload.services.Supervisor"))
                                    .get("")
                            + " http://127.0.0.1:" + supervisor;

            Engine.Outcome run = Engine.run(
                            Product.plan("crash-recovery"),
                            "grpcTarget=" + store.addresses().get(0),
                            "grpcProto=" + Product.HOME.plans().resolve("data/store.proto"),
                            "writeMethod=proto.DatabaseService/Create",
                            "writeRequest={\"sensorId\": {user}, \"temperature\": \"{value}\"}",
                            "readMethod=proto.DatabaseService/ReadAll",
                            "readRequest={}",
                            "completeListings=true",
                            "killCommand=" + post + "/kill",
                            "startCommand=" + post + "/start",
                            "threadCount=3",
                            "duration=15",
                            "killAt=3s",
                            "downFor=1s",
                            "recovery=2000",
                            "proofload.smoke=true")
                    .assertExit(1);

            assertThat(run.summary().at("/atomicity/lost").asInt())
                    .as(run.console())
                    .isPositive()
                    .isLessThan(run.summary().at("/atomicity/acknowledged").asInt());
            assertThat(run.summary().at("/faults/0/errors").asInt())
                    .isPositive()
                    .isEqualTo(run.total().path("errors").asInt());
        }
    }
}
