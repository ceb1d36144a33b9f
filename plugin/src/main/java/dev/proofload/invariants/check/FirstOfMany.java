package dev.proofload.invariants.check;

import dev.proofload.results.Numbers;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;

/** Counts the cases of one doubt, and keeps the first in words. For one thread. */
final class FirstOfMany {
    private long count;
    private String first = "";

    void add(Supplier<String> example) {
        if (count++ == 0) {
            first = example.get();
        }
    }

    boolean isEmpty() {
        return count == 0;
    }

    /** A sentence that starts with the count, as in "2 readings failed". Empty when there was no case. */
    Optional<String> sentence(String noun, String predicate) {
        return count == 0
                ? Optional.empty()
                : Optional.of(Numbers.counted(count, noun) + " " + predicate + (count == 1 ? " (" : " (the first: ")
                        + StringUtils.removeEnd(first, ".") + ").");
    }
}
