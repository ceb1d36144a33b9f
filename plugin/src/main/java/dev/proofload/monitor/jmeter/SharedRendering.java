package dev.proofload.monitor.jmeter;

import dev.proofload.run.RunSoFar;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * One rendering of a run for all its viewers. It is made when one of them asks and there is something new, and a large one
 * less often, so that it takes at most a fifth of one processor. Safe for any thread.
 */
final class SharedRendering {
    private static final int REST_PER_WORK = 4;

    private final RunSoFar run;
    private final RunSoFar.Reader<String> renderer;
    private @Nullable Rendered latest;
    private long version;
    private long restsUntil;
    private long lastNanos;

    @SuppressWarnings("ArrayRecordComponent") // Megabytes, which are only sent.
    record Rendered(byte[] body, boolean ended) {}

    SharedRendering(RunSoFar run, RunSoFar.Reader<String> renderer) {
        this.run = run;
        this.renderer = renderer;
    }

    synchronized Rendered get() throws IOException {
        long start = System.nanoTime();
        long now = run.version();
        if (latest != null && (latest.ended() || (!run.hasEnded() && (now == version || start - restsUntil < 0)))) {
            return latest;
        }
        latest = run.look((summary, ended) ->
                new Rendered(renderer.read(summary, ended).getBytes(StandardCharsets.UTF_8), ended));
        version = now;
        long nanos = System.nanoTime() - start;
        // The quicker of the last two, since one alone may have loaded classes or met a pause.
        restsUntil = start + nanos + Math.min(nanos, lastNanos) * REST_PER_WORK;
        lastNanos = nanos;
        return latest;
    }
}
