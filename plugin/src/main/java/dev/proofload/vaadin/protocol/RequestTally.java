package dev.proofload.vaadin.protocol;

import java.util.function.Supplier;

/** Counts a user's requests, and keeps apart those that search a grid or list, which no person sends. For one thread. */
public final class RequestTally {
    private int requests;
    private int searchRequests;
    private long searchNanos;
    private boolean searching;

    /** A message on the push socket counts as a request. */
    public record Count(int requests, int searchRequests, long searchNanos) {}

    void sent() {
        if (searching) {
            searchRequests++;
        } else {
            requests++;
        }
    }

    /** A search that needs no request is none. */
    public <T> T search(Supplier<T> search) {
        if (searching) {
            return search.get();
        }
        int before = searchRequests;
        long start = System.nanoTime();
        searching = true;
        try {
            return search.get();
        } finally {
            searching = false;
            searchNanos += searchRequests > before ? System.nanoTime() - start : 0;
        }
    }

    /** What was sent since the last call. */
    public Count take() {
        Count count = new Count(requests, searchRequests, searchNanos);
        requests = 0;
        searchRequests = 0;
        searchNanos = 0;
        return count;
    }
}
