package dev.proofload.run;

import dev.proofload.results.ErrorKind;
import dev.proofload.results.Example;
import dev.proofload.results.Outcomes;
import java.util.function.Supplier;

/** Takes one label's samples from any thread. Its lock is held for a few additions and never across I/O. */
public final class LabelRecorder {
    private final String label;
    private Outcomes outcomes = new Outcomes();

    LabelRecorder(String label) {
        this.label = label;
    }

    /** The name it is counted under: masked, and capped. */
    public String label() {
        return label;
    }

    public synchronized void succeeded(long micros, long receivedBytes, long sentBytes) {
        outcomes.succeeded(micros);
        outcomes.transferred(receivedBytes, sentBytes);
    }

    public synchronized void failed(
            long micros, long receivedBytes, long sentBytes, ErrorKind kind, Supplier<Example> example) {
        outcomes.failed(micros, kind, example);
        outcomes.transferred(receivedBytes, sentBytes);
    }

    synchronized Outcomes take() {
        Outcomes taken = outcomes;
        outcomes = new Outcomes();
        return taken;
    }
}
