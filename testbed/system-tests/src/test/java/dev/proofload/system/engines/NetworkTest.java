package dev.proofload.system.engines;

import static dev.proofload.system.engines.TwoEngines.failures;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.proofload.system.cli.StockPlan;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.Forked;
import dev.proofload.system.harness.Product;
import dev.proofload.system.harness.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A controller with a broker, and two engines, each on a machine of its own. */
@Tag("release")
class NetworkTest {
    private static final String PROOFLOAD =
            Product.HOME.root().resolve("bin/proofload").toString();
    private static final String JMETER =
            Product.HOME.root().resolve("bin/jmeter").toString();

    @AutoClose
    private final Network network = new Network(3);

    private final Path keystore = newKeystore();

    @AutoClose
    private Forked broker;

    @AutoClose
    private RunningEngine first;

    @AutoClose
    private RunningEngine second;

    @BeforeEach
    void start() throws IOException {
        Path configuration = Files.writeString(
                Product.scratch("mosquitto").resolve("mosquitto.conf"),
                "user root\nallow_anonymous true\nlistener 1883 " + network.address(0) + "\n");
        broker = network.on(0, Programs.need("mosquitto"), "-c", configuration.toString())
                .start();
        first = engineOn(1);
        second = engineOn(2);
        broker.awaitConsole(" running");
    }

    @Test
    void twoEnginesMakeOneRunOverTlsAndOneThatIsKilledInTheNextIsNamed() {
        Finished run = mqtt("-Jloops=50").run();

        assertThat(failures(run)).isEmpty();
        assertThat(run.summary().at("/mqtt/published").asInt()).isEqualTo(250);
        assertThat(run.summary().at("/mqtt/received").asInt()).isEqualTo(250);
        assertThat(network.on(1, Programs.need("ss"), "-Hlntu").run().console().lines())
                .singleElement()
                .asString()
                .contains(network.address(1));

        loseSecond(engine -> engine.signalAll("KILL"));
    }

    @Test
    void anEngineThatIsUnpluggedIsNamedAndStopsByItself() {
        assertThat(loseSecond(engine -> network.unplug(2)).console()).contains("has not answered for 10 s");

        second.awaitIdle();
        assertThat(second.process().processes()).hasSize(1);
    }

    @Test
    void aListenerOnTheControllerHearsBothEngines() throws IOException {
        Path heard = Product.scratch("listener").resolve("heard.csv");
        Path plan = StockPlan.with(StockPlan.element("ResultCollector", "filename", heard.toString()));

        controller(plan.toString(), keystore)
                .with("-Jurl=http://" + network.address(0) + ":1/")
                .run()
                .assertExit(1);

        assertThat(Files.readAllLines(heard)).hasSize(1 + 6);
        assertThat(heard).content().contains(first.address(), second.address());
    }

    @Test
    void withoutTheEnginesKeystoreNothingRunsOrListens() throws IOException {
        String plan = StockPlan.with().toString();

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(keystore)))
                .isEqualTo("rw-------");
        assertThat(controller(plan, newKeystore()).run().assertExit(2).console())
                .contains("Engine " + first.address() + " did not accept the connection", "the same keystore");
        assertThat(first.process().console()).doesNotContain("A run begins");
        assertThat(network.on(1, PROOFLOAD, "engine", "--port", "2000", "--address", network.address(1))
                        .run()
                        .assertExit(2)
                        .console())
                .contains("needs TLS", "proofload keystore");
    }

    @Test
    void plainJMeterIsToldWhatToDoInstead() throws IOException {
        String plain = "-Jserver.rmi.ssl.disable=true";
        try (Forked server = network.on(1, JMETER, "-s", plain, "-Dserver_port=2000")
                .with("-Djava.rmi.server.hostname=" + network.address(1))
                .start()) {
            server.awaitConsole("Created remote object");

            assertThat(remoteStart(Product.plan("http-ramp"), network.address(1) + ":2000", plain))
                    .contains("cannot be started by jmeter -R", "--engines");
            assertThat(server.console()).doesNotContain("Starting the test");
        }
        assertThat(remoteStart(StockPlan.with(), first.address(), "-Jserver.rmi.ssl.keystore.file=" + keystore))
                .contains("is a Proofload engine", "--engines " + first.address());
    }

    private String remoteStart(Path plan, String engine, String tls) {
        return network.on(0, JMETER, "-n", "-t", plan.toString(), "-R", engine, tls)
                .with(
                        "-Djava.rmi.server.hostname=" + network.address(0),
                        "-Jclient.tries=5",
                        "-Jclient.retries_delay=1000")
                .run()
                .console();
    }

    private Finished loseSecond(Consumer<RunningEngine> fault) {
        try (Forked controller = mqtt("-Jrate=50", "-Jduration=600", "-Jproofload.engineTimeout=10")
                .start()) {
            controller.awaitConsole("The load starts");
            await().atMost(RunningEngine.ENGINE_TIMEOUT)
                    .until(() -> Files.readAllLines(second.latestRun().resolve("results.jtl"))
                                    .size()
                            > 50);
            fault.accept(second);
            Finished run = controller.finish().assertExit(3);

            assertThat(failures(run)).singleElement().asString().startsWith("engine-lost: Engine " + second.address());
            assertThat(run.summary()
                            .path("engines")
                            .path(second.address())
                            .path("count")
                            .asInt())
                    .isPositive();
            return run;
        }
    }

    private Command mqtt(String... options) {
        return controller("mqtt-ramp", keystore)
                .with(
                        "-JmqttUrl=tcp://" + network.address(0) + ":1883",
                        "-Jqos=1",
                        "-JthreadCount=5",
                        "-JrampUpPeriod=0")
                .with(options);
    }

    private Command controller(String plan, Path key) {
        return network.on(0, PROOFLOAD, "run", plan, "--keystore", key.toString())
                .with("--engines", RunningEngine.list(first, second));
    }

    /** Each has its copy of the keystore in another place. */
    private RunningEngine engineOn(int machine) throws IOException {
        Path copy = Files.copy(keystore, Product.scratch("key").resolve("copy.jks"));
        return RunningEngine.start(
                network.on(machine, PROOFLOAD, "engine", "--address", network.address(machine))
                        .with("--keystore", copy.toString()),
                network.address(machine),
                1099);
    }

    private static Path newKeystore() {
        return Product.proofload("keystore").run().assertExit(0).folder().resolve("rmi_keystore.jks");
    }
}
