package dev.proofload.bench;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * A part of a benchmark that succeeds or fails by itself. It runs in a JVM that is the load generator, and shares that
 * JVM's compiled code with the one before it if that succeeded and has the same options.
 *
 * @param limit when it is ended and has failed; it also gets the time that those before it left unused
 */
public record Measurement(String name, Duration limit, List<String> jvmOptions, Callable<List<Figure>> figures) {

    public static Measurement of(String name, int limitSeconds, Callable<List<Figure>> figures) {
        return new Measurement(name, Duration.ofSeconds(limitSeconds), List.of("-Xmx1g"), figures);
    }

    public Measurement inHeapOf(int megabytes) {
        return new Measurement(name, limit, List.of("-Xmx" + megabytes + "m"), figures);
    }
}
