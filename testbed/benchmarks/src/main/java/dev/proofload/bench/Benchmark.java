package dev.proofload.bench;

import java.util.List;

/** Measures something of ours beside its baseline. It runs in a JVM of its own, which is the load generator. */
public interface Benchmark {
    List<Goal> run() throws Exception;
}
