package dev.proofload.settings;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds what a misspelt name was meant to be. */
public final class NearMiss {
    private NearMiss() {}

    /** The closest candidate within a typing slip or two, ignoring letter case and separators. */
    public static Optional<String> nearest(String name, Collection<String> candidates) {
        String wanted = normal(name);
        int slips = wanted.length() < 4 ? 1 : 2;
        return candidates.stream()
                .filter(candidate -> distance(wanted, candidate) <= slips)
                .min(Comparator.comparingInt((String candidate) -> distance(wanted, candidate))
                        .thenComparing(Comparator.naturalOrder()));
    }

    /** A sentence to end a message with, or nothing. */
    public static String suggestion(String name, Collection<String> candidates) {
        return nearest(name, candidates)
                .map(near -> " Did you mean \"" + near + "\"?")
                .orElse("");
    }

    private static int distance(String wanted, String candidate) {
        return LevenshteinDistance.getDefaultInstance().apply(wanted, normal(candidate));
    }

    private static String normal(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[-_. ]", "");
    }
}
