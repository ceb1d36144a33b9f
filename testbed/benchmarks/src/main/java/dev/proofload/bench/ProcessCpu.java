package dev.proofload.bench;

import dev.proofload.process.Home;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The user and system time of a process and of its JIT compiler's threads, as Linux counts them. */
public final class ProcessCpu {
    /** For a JVM that is measured: compiler threads that come and go would take their time with them. */
    public static final String STEADY_COMPILERS = "-XX:-UseDynamicNumberOfCompilerThreads";

    private static final long NANOS_PER_TICK = 10_000_000;

    private final Path process;
    private final List<Path> compilers;

    /** A JVM must have started its compilers by now. */
    public ProcessCpu(ProcessHandle handle) {
        process = Path.of("/proc/" + handle.pid());
        compilers = Home.filesIn(process.resolve("task"), "").stream()
                .filter(thread -> stat(thread).contains(" CompilerThre)"))
                .toList();
    }

    public long compilingNanos() {
        return compilers.stream().mapToLong(ProcessCpu::nanos).sum();
    }

    /** With the time for which they had work and no core, as among a thousand busy threads. */
    public long compilerDemandNanos() {
        return compilers.stream()
                .map(thread -> StringUtils.split(read(thread.resolve("schedstat"))))
                .flatMap(times -> Stream.of(times).limit(2))
                .mapToLong(Long::parseLong)
                .sum();
    }

    /** Without the compiler's. */
    public long workingNanos() {
        return nanos(process) - compilingNanos();
    }

    private static long nanos(Path task) {
        String[] fields = StringUtils.split(StringUtils.substringAfterLast(stat(task), ")"));
        if (fields.length == 0) {
            throw new IllegalStateException(task + " ended while it was measured");
        }
        return (Long.parseLong(fields[11]) + Long.parseLong(fields[12])) * NANOS_PER_TICK;
    }

    private static String stat(Path task) {
        return read(task.resolve("stat"));
    }

    private static String read(Path file) {
        try {
            return Files.readString(file, StandardCharsets.ISO_8859_1);
        } catch (IOException hasEnded) {
            return "";
        }
    }
}
