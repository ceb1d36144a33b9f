package dev.proofload.stores.read;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.ProxyInputStream;

/** Ends a reply that would fill the heap. For the thread that reads it. */
final class ReplySizeLimit extends ProxyInputStream {
    private static final long HEAP = Runtime.getRuntime().maxMemory();
    /** Whatever lies between two entries is held whole, and takes ten times its size once parsed. */
    private static final long LONGEST_WITHOUT_AN_ENTRY = Math.max(17 << 20, HEAP / 32);

    private final Entries found;
    private long entries;
    private long bytesSinceAnEntry;

    ReplySizeLimit(InputStream reply, Entries found) {
        super(reply);
        this.found = found;
    }

    @Override
    protected void afterRead(int count) throws IOException {
        bytesSinceAnEntry = found.size() == entries ? bytesSinceAnEntry + count : 0;
        entries = found.size();
        if (bytesSinceAnEntry > LONGEST_WITHOUT_AN_ENTRY || found.fillsTheHeap()) {
            throw new IOException(Entries.TOO_LARGE);
        }
    }
}
