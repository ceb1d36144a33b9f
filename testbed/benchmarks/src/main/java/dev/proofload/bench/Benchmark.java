package dev.proofload.bench;

import java.time.Duration;
import java.util.List;

/** Measures something of ours beside its baseline. Other JVMs make it anew, so it needs a public constructor. */
public interface Benchmark {
    /** The most that the time limits of one benchmark's measurements may add up to. */
    Duration LONGEST = Duration.ofSeconds(295);

    /** In the order in which they run. Listing them starts nothing. */
    List<Measurement> measurements();
}
