package dev.proofload.bookstore;

import java.util.Set;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The options under {@code --bookstore.}.
 *
 * @param pollInterval milliseconds between polls of a logged-in page; 0 turns polling off
 * @param extraControls adds a button and a field to every view and dialog, which shifts all node ids
 * @param faults the planted faults that are on
 * @param faultEvery a planted fault strikes on every n-th chance
 */
@ConfigurationProperties(prefix = "bookstore", ignoreUnknownFields = false)
public record Settings(
        @DefaultValue("10000") int pollInterval,
        @DefaultValue("false") boolean extraControls,
        @DefaultValue Set<Fault> faults,
        @DefaultValue("1") int faultEvery) {
    public Settings {
        if (faultEvery < 1) {
            throw new IllegalArgumentException("bookstore.fault-every is " + faultEvery + "; it must be at least 1");
        }
    }
}
