package dev.proofload.monitor.profile;

import dev.proofload.results.Span;
import java.io.IOException;
import java.util.Map;

/** Takes one source's profile. The engine's thread starts and finishes it; any thread may close it. */
interface Profiler extends AutoCloseable {
    /** Before the load. */
    void start() throws IOException;

    /** After the load, of which this span is the measured part. */
    Map<Costs.Kind, Costs> finish(Span measured) throws IOException;

    /** Leaves nothing running in the target. */
    @Override
    void close();
}
