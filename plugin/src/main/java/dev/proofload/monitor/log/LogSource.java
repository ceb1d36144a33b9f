package dev.proofload.monitor.log;

import java.io.Closeable;
import java.io.IOException;

/** Where a log's new lines come from. Its methods are called one at a time, and {@link #close} from any thread. */
interface LogSource extends Closeable {
    /** Passes over what the log holds already. */
    void start() throws IOException, InterruptedException;

    /** Reads what has come, and says whether there was anything. */
    boolean poll() throws IOException;

    /** Reads the rest, and throws if some of the run's lines may be missing. */
    void finish() throws IOException, InterruptedException;
}
