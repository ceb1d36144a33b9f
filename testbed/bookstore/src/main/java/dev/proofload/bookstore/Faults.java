package dev.proofload.bookstore;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.stereotype.Component;

/** Decides when a planted fault strikes, counting its chances over all users. Thread-safe. */
@Component
public class Faults {
    private final Settings settings;
    private final Map<Fault, AtomicLong> chances = new ConcurrentHashMap<>();

    Faults(Settings settings) {
        this.settings = settings;
    }

    public boolean strikes(Fault fault) {
        return settings.faults().contains(fault)
                && chances.computeIfAbsent(fault, unused -> new AtomicLong()).incrementAndGet() % settings.faultEvery()
                        == 0;
    }

    public void throwIfStruck(Fault fault) {
        if (strikes(fault)) {
            throw new IllegalStateException("Planted fault " + fault);
        }
    }
}
