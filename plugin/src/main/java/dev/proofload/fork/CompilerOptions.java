package dev.proofload.fork;

import java.util.List;
import java.util.stream.Stream;

/** How the JIT compiler of a JVM that makes load is set. The user's {@code JVM_ARGS} come after these, and win. */
final class CompilerOptions {
    /**
     * Four to eight times Java's own. Code that only starts JMeter then never reaches the optimising compiler, which would take
     * a core for it, and code that makes load still does within seconds.
     */
    private static final List<String> THRESHOLDS = List.of(
            "-XX:Tier4InvocationThreshold=40000",
            "-XX:Tier4MinInvocationThreshold=5000",
            "-XX:Tier4CompileThreshold=60000",
            "-XX:Tier4BackEdgeThreshold=200000");

    /** A request's code is then compiled with about a quarter of the work, and runs as fast. */
    private static final List<String> INLINING =
            List.of("-XX:FreqInlineSize=100", "-XX:MaxInlineLevel=6", "-XX:InlineSmallCode=700");

    /** Among hundreds of busy users one thread gets a tenth of a core, and leaves their code slow for over half a minute. */
    private static final int LEAST_THREADS = 6;

    /** From here on, Java starts more than that by itself. */
    private static final int MANY_CORES = 16;

    private CompilerOptions() {}

    static List<String> forCores(int cores) {
        List<String> threads = cores < MANY_CORES ? List.of("-XX:CICompilerCount=" + LEAST_THREADS) : List.of();
        return Stream.of(THRESHOLDS, INLINING, threads).flatMap(List::stream).toList();
    }
}
