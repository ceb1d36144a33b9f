package dev.proofload.vaadin.browser;

import java.net.URI;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Decides for all users which visits start with an empty cache, and reads each file's imports once for them. Thread-safe. */
public final class FirstVisits {
    public static final FirstVisits NONE = new FirstVisits(100);
    private static final int MOST_FILES = 1000;

    private final double share;
    private final AtomicLong visits = new AtomicLong();
    private final Map<URI, Imports> imports = new ConcurrentHashMap<>();

    public FirstVisits(double percentReturning) {
        share = 100 - percentReturning;
    }

    /** They are spread evenly, starting with the very first, so that a short run has its share too. */
    public boolean isNextFirst() {
        long visit = visits.getAndIncrement();
        return Math.ceil((visit + 1) * share / 100) > Math.ceil(visit * share / 100);
    }

    public Imports importsOf(URI file, Supplier<Imports> reading) {
        if (imports.size() >= MOST_FILES) {
            imports.clear();
        }
        return imports.computeIfAbsent(file, absent -> reading.get());
    }
}
