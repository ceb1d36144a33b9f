package dev.proofload.bookstore;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.springframework.boot.actuate.endpoint.annotation.DeleteOperation;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.stereotype.Component;

/**
 * Decides when a planted fault strikes, counting its chances over all users. Faults can also be planted while the shop
 * runs, with {@code POST /actuator/faults/save-throws/3}, and cleared with {@code DELETE /actuator/faults}. Thread-safe.
 */
@Component
@Endpoint(id = "faults")
public class Faults {
    private final Map<Fault, Integer> chances = new HashMap<>();
    private Set<Fault> planted;
    private int every;

    Faults(Settings settings) {
        planted = settings.faults();
        every = settings.faultEvery();
    }

    /** Replaces the planted faults, and starts counting again. */
    @WriteOperation
    public synchronized void plant(@Selector Fault fault, @Selector int every) {
        planted = Set.of(fault);
        this.every = Math.max(1, every);
        chances.clear();
    }

    @DeleteOperation
    public synchronized void clear() {
        planted = Set.of();
    }

    public synchronized boolean strikes(Fault fault) {
        return planted.contains(fault) && chances.merge(fault, 1, Integer::sum) % every == 0;
    }

    public void throwIfStruck(Fault fault) {
        if (strikes(fault)) {
            throw new IllegalStateException("Planted fault " + fault);
        }
    }
}
