package dev.proofload.system.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.proofload.process.Ports;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.Forked;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Each test plants one fault; the runs of {@link EnginesTest} are the healthy case. */
class LostEngineTest extends TwoEngines {
    private static final String IMPATIENT = "proofload.engineTimeout=8";

    private final WebServer server = new WebServer();
    private final String url = server.slowPage("/", 20);

    LostEngineTest() throws IOException {}

    @AfterEach
    void stopServer() {
        server.close();
    }

    @Test
    void aKilledEngineIsNamedAndTheLimitsItLeavesBrokenProveNothing() {
        Finished run = lose(engine -> engine.signalAll("KILL"), "limits=throughput > 100000/s");

        assertThat(failures(run)).anyMatch(failure -> failure.startsWith("limit-broken"));
    }

    @Test
    @Tag("release")
    void aFrozenEngineIsNamed() {
        assertThat(lose(engine -> engine.signalAll("STOP"), IMPATIENT).console())
                .contains("has not answered for 8 s");
    }

    @Test
    @Tag("release")
    void anEngineWhoseJMeterFreezesIsNamed() {
        Consumer<RunningEngine> freeze = engine ->
                RunningEngine.signal("STOP", engine.process().processes().subList(1, 2));

        assertThat(lose(freeze, IMPATIENT).console()).contains("lost its JMeter, which froze");
    }

    @Test
    @Tag("release")
    void anEngineWhoseJMeterIsToldToEndIsNamed() {
        Consumer<RunningEngine> end = engine ->
                RunningEngine.signal("TERM", engine.process().processes().subList(1, 2));

        assertThat(lose(end).console()).contains("lost its JMeter, which ended with status 143");
    }

    @Test
    @Tag("release")
    void enginesWhoseControllerVanishesStopTheirLoadAndServeTheNextRun() {
        try (Forked controller =
                endless(RunningEngine.list(first, second), IMPATIENT).start()) {
            awaitLoad();
            RunningEngine.signal("STOP", controller.processes());

            first.awaitIdle();
            second.awaitIdle();
        }
        int requests = server.requests();

        assertThat(first.process().console()).contains("The controller has been silent");
        assertThat(failures(run("http-ramp", "url=" + url, "threadCount=2", "loops=1", "rampUpPeriod=0")
                        .run()))
                .isEmpty();
        assertThat(server.requests()).isEqualTo(requests + 2);
    }

    @Test
    void enginesThatAreAbsentOrOfAnotherVersionAreNamedBeforeAnyLoad() throws IOException {
        String absent = "127.0.0.1:" + Ports.free();
        try (RunningEngine other =
                RunningEngine.start("--jmeter-home", olderJMeter().toString())) {
            Finished run =
                    endless(RunningEngine.list(first, other) + "," + absent).run();

            assertThat(run.assertExit(2).console())
                    .contains("Engine " + absent + " cannot be reached")
                    .containsPattern("Engine " + other.address() + " runs Proofload .* on JMeter 5.6.1, but this")
                    .doesNotContain(first.address());
            assertThat(server.requests()).isZero();
        }
    }

    /** Enough of a JMeter for an engine to start on. */
    private static Path olderJMeter() throws IOException {
        Path home = Product.scratch("jmeter");
        FileUtils.touch(home.resolve("bin/jmeter.properties").toFile());
        Path core = Files.createDirectories(home.resolve("lib/ext")).resolve("ApacheJMeter_core.jar");
        try (FileSystem jar = FileSystems.newFileSystem(core, Map.of("create", "true"))) {
            Files.writeString(
                    Files.createDirectory(jar.getPath("META-INF")).resolve("MANIFEST.MF"),
                    "Manifest-Version: 1.0\nImplementation-Version: 5.6.1\n");
        }
        return home;
    }

    private Finished lose(Consumer<RunningEngine> fault, String... parameters) {
        try (RunningEngine doomed = RunningEngine.start();
                Forked controller =
                        endless(RunningEngine.list(first, doomed), parameters).start()) {
            awaitLoad();
            fault.accept(doomed);
            Finished run = controller.finish().assertExit(3);

            assertThat(failures(run))
                    .filteredOn(failure -> failure.startsWith("engine-lost"))
                    .singleElement()
                    .asString()
                    .startsWith("engine-lost: Engine " + doomed.address());
            assertThat(run.summary().at("/total/count").asInt()).isPositive();
            assertThat(first.process().processes()).hasSize(1);
            return run;
        }
    }

    private Command endless(String engines, String... parameters) {
        Command run = Product.proofload("run", "http-ramp", "--engines", engines, "-Jurl=" + url)
                .with("-JthreadCount=2", "-JrampUpPeriod=0", "-Jduration=600");
        List.of(parameters).forEach(parameter -> run.with("-J" + parameter));
        return run;
    }

    private void awaitLoad() {
        await().atMost(RunningEngine.ENGINE_TIMEOUT).until(() -> server.connections() == 2 && server.requests() > 10);
    }
}
