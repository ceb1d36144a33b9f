package dev.proofload.bench.http;

import dev.proofload.bench.CpuCost;
import dev.proofload.bench.ProcessCpu;
import dev.proofload.bench.Scale;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.Forked;
import dev.proofload.system.harness.Product;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.ToLongFunction;
import org.apache.commons.io.FileUtils;

/** A tool at work on the target, with all its processes. Between its turns they are suspended, and so stay warm. */
final class Generator implements AutoCloseable {
    private static final Duration TURN = Duration.ofSeconds(1);
    private static final Duration LOOK = Duration.ofSeconds(2);
    private static final Duration CATCH_UP = Duration.ofMillis(200);

    private final Target target;
    private final Path folder = Product.scratch("bench");
    private final int connectionsBefore;
    private final Forked tool;
    private final List<ProcessCpu> processes;

    /** Returns at the tool's first request. */
    Generator(Command command, Target target) throws IOException {
        this.target = target;
        connectionsBefore = target.connections();
        tool = command.in(folder)
                .env("JAVA_TOOL_OPTIONS", ProcessCpu.STEADY_COMPILERS)
                .start();
        target.awaitConnections(connectionsBefore + 1);
        processes = tool.processes().stream().map(ProcessCpu::new).toList();
    }

    /** Runs until all users are at work and the compiler wants under a twentieth of a core, and is then suspended. */
    Generator settled(int users) throws IOException {
        target.awaitConnections(connectionsBefore + users);
        long start = System.nanoTime();
        long compiled;
        do {
            long before = sum(ProcessCpu::compilerDemandNanos);
            CpuCost.pause(LOOK);
            compiled = sum(ProcessCpu::compilerDemandNanos) - before;
        } while (compiled > LOOK.toNanos() / 20
                && System.nanoTime() - start < Scale.seconds(30).toNanos());
        System.out.println("Settled after " + (System.nanoTime() - start) / 1_000_000_000 + " s");
        tool.signalAll("STOP");
        return this;
    }

    /** Microseconds a request, over one second. */
    double turn() throws IOException {
        tool.signalAll("CONT");
        CpuCost.pause(CATCH_UP);
        double micros = microsOver(TURN);
        tool.signalAll("STOP");
        return micros;
    }

    /** Microseconds for each request that nginx counts in this time. */
    double microsOver(Duration time) throws IOException {
        long requestsBefore = target.requests();
        long before = sum(ProcessCpu::workingNanos);
        CpuCost.pause(time);
        return (sum(ProcessCpu::workingNanos) - before) / 1000.0 / (target.requests() - requestsBefore);
    }

    /** For Proofload: ends the run, whose summary must show that no request failed. */
    void requireNoErrors() {
        tool.signalAll("CONT");
        tool.signal("TERM");
        Finished run = tool.finish();
        if (run.summary().path("total").path("errors").asLong() > 0) {
            throw new IllegalStateException("Requests failed:\n" + run.console());
        }
    }

    @Override
    public void close() {
        tool.close();
        FileUtils.deleteQuietly(folder.toFile());
    }

    private long sum(ToLongFunction<ProcessCpu> time) {
        return processes.stream().mapToLong(time).sum();
    }
}
