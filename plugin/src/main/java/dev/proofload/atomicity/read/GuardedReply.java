package dev.proofload.atomicity.read;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import org.apache.commons.io.input.ProxyInputStream;

/** Ends a reply that is no longer waited for, or that would fill the heap. For the thread that reads it. */
final class GuardedReply extends ProxyInputStream {
    private static final long HEAP = Runtime.getRuntime().maxMemory();
    /** Whatever lies between two entries is held whole, and takes ten times its size once parsed. */
    private static final long LONGEST_WITHOUT_AN_ENTRY = Math.max(17 << 20, HEAP / 32);

    private final Found found;
    private long entries;
    private long bytesSinceAnEntry;

    GuardedReply(InputStream reply, Found found) {
        super(reply);
        this.found = found;
    }

    @Override
    protected void afterRead(int count) throws IOException {
        // A socket's read does not notice an interrupt, and its timeout starts again with every byte.
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException("no complete answer in time");
        }
        bytesSinceAnEntry = found.size() == entries ? bytesSinceAnEntry + count : 0;
        entries = found.size();
        if (bytesSinceAnEntry > LONGEST_WITHOUT_AN_ENTRY || found.fillsTheHeap()) {
            throw new IOException(Found.TOO_LARGE);
        }
    }
}
