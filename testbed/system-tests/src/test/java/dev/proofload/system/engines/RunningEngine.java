package dev.proofload.system.engines;

import static org.awaitility.Awaitility.await;

import dev.proofload.process.Ports;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Forked;
import dev.proofload.system.harness.Product;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * A forked {@code proofload engine}.
 *
 * @param folder its working folder
 */
record RunningEngine(String address, Path folder, Forked process) implements AutoCloseable {
    static final Duration ENGINE_TIMEOUT = Duration.ofMinutes(2);

    /** On a free port of 127.0.0.1. It may not be listening yet. */
    static RunningEngine start(String... options) {
        return start(Product.proofload("engine").with(options), "127.0.0.1", Ports.free());
    }

    static RunningEngine start(Command engine, String host, int port) {
        Path folder = Product.scratch("engine");
        return new RunningEngine(
                host + ":" + port,
                folder,
                engine.with("--port", String.valueOf(port), "-Jprometheus.port=0")
                        .in(folder)
                        .start());
    }

    /** The value of --engines, once all are listening. */
    static String list(RunningEngine... engines) {
        Stream.of(engines).forEach(engine -> engine.process.awaitConsole("is listening"));
        return Stream.of(engines).map(RunningEngine::address).collect(Collectors.joining(","));
    }

    Path latestRun() {
        return folder.resolve("proofload-results/latest");
    }

    /** Waits until each run that it began has ended. */
    void awaitIdle() {
        await().atMost(ENGINE_TIMEOUT).until(() -> {
            String console = process.console();
            return StringUtils.countMatches(console, "A run begins")
                    == StringUtils.countMatches(console, "The run has ended");
        });
    }

    /** Sends a signal to it and to its JMeter, as if their machine had met that fate. */
    void signalAll(String name) {
        signal(name, process.processes());
    }

    static void signal(String name, List<ProcessHandle> receivers) {
        Command kill = new Command("sh", "-c", "kill -s " + name + " \"$@\"", "sh");
        receivers.forEach(receiver -> kill.with(String.valueOf(receiver.pid())));
        kill.run();
    }

    @Override
    public void close() {
        process.close();
    }
}
