package dev.proofload.jmeter;

import org.jspecify.annotations.Nullable;

/** Lets another thread interrupt a sampler's thread, during a sample and never beyond it. Safe for any thread. */
public final class Interruption {
    private @Nullable Thread sampling;
    private boolean interrupted;

    public synchronized void begin() {
        sampling = Thread.currentThread();
    }

    /** False between samples. */
    public synchronized boolean interrupt() {
        if (sampling != null) {
            interrupted = true;
            sampling.interrupt();
        }
        return sampling != null;
    }

    /** A Sample Timeout that struck as the sample ended would otherwise fail the next one. */
    public synchronized void end() {
        sampling = null;
        if (interrupted) {
            interrupted = false;
            Thread.interrupted();
        }
    }
}
