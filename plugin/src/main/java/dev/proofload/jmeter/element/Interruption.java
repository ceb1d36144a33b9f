package dev.proofload.jmeter.element;

import org.jspecify.annotations.Nullable;

/** Lets another thread interrupt a sampler's thread, during a sample and never beyond it. Safe for any thread. */
public final class Interruption {
    private @Nullable Thread sampling;
    private @Nullable Runnable abort;
    private boolean interrupted;

    public synchronized void begin() {
        sampling = Thread.currentThread();
    }

    /** Runs at once if the sample has been interrupted already. */
    public synchronized void alsoRun(Runnable action) {
        abort = action;
        if (interrupted) {
            action.run();
        }
    }

    /** False between samples. */
    public synchronized boolean interrupt() {
        if (sampling != null) {
            interrupted = true;
            if (abort != null) {
                abort.run();
            }
            sampling.interrupt();
        }
        return sampling != null;
    }

    public synchronized boolean hasInterrupted() {
        return interrupted;
    }

    /** A Sample Timeout that struck as the sample ended would otherwise fail the next one. */
    public synchronized void end() {
        sampling = null;
        abort = null;
        if (interrupted) {
            interrupted = false;
            Thread.interrupted();
        }
    }
}
