package dev.proofload.run.recorder;

import dev.proofload.concurrent.Stripes;
import dev.proofload.results.ErrorKind;
import dev.proofload.results.Example;
import dev.proofload.results.measures.FailedExchange;
import dev.proofload.results.measures.Outcomes;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Takes one label's samples from any thread. Successes gather in batches, so that users seldom meet at its lock. A
 * batch's lock comes before the label's, and neither is held across I/O.
 */
public final class LabelRecorder {
    private static final int BATCH = 64;

    private final String label;
    private final Stripes<Batch> batches = new Stripes<>(Batch::new);
    private final Set<ErrorKind> illustrated = EnumSet.noneOf(ErrorKind.class);
    private Outcomes outcomes = new Outcomes();

    private final class Batch {
        private long[] micros = {};
        private int size;
        private long received;
        private long sent;

        synchronized void add(long time, long receivedBytes, long sentBytes) {
            if (micros.length == 0) {
                micros = new long[BATCH];
            }
            micros[size++] = time;
            received += receivedBytes;
            sent += sentBytes;
            if (size == BATCH) {
                handOver();
            }
        }

        synchronized void handOver() {
            synchronized (LabelRecorder.this) {
                for (int index = 0; index < size; index++) {
                    outcomes.succeeded(micros[index]);
                }
                outcomes.transferred(received, sent);
            }
            size = 0;
            received = 0;
            sent = 0;
        }
    }

    LabelRecorder(String label) {
        this.label = label;
    }

    /** The name it is counted under: masked, and capped. */
    public String label() {
        return label;
    }

    public void succeeded(long micros, long receivedBytes, long sentBytes) {
        batches.own().add(micros, receivedBytes, sentBytes);
    }

    public synchronized void failed(
            long micros, long receivedBytes, long sentBytes, ErrorKind kind, Supplier<Example> example) {
        outcomes.failed(micros, kind, example);
        outcomes.transferred(receivedBytes, sentBytes);
    }

    /** The exchange is asked for once for each kind, and once more after the warm-up. */
    public synchronized void failed(
            long micros,
            long receivedBytes,
            long sentBytes,
            ErrorKind kind,
            Supplier<Example> example,
            Supplier<FailedExchange> exchange) {
        failed(micros, receivedBytes, sentBytes, kind, example);
        if (illustrated.add(kind)) {
            outcomes.illustrate(kind, exchange.get());
        }
    }

    synchronized void illustrateAgain() {
        illustrated.clear();
    }

    Outcomes take() {
        batches.all().forEach(Batch::handOver);
        synchronized (this) {
            Outcomes taken = outcomes;
            outcomes = new Outcomes();
            return taken;
        }
    }
}
