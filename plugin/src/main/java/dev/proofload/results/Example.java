package dev.proofload.results;

import org.apache.commons.lang3.StringUtils;

/** One occurrence of something, in words. Of two, the earlier sorts first and is the one kept. */
public record Example(long atMillis, String text) implements Comparable<Example> {
    private static final int LONGEST = 4000;

    public Example {
        text = Printable.of(StringUtils.abbreviate(text, LONGEST));
    }

    @Override
    public int compareTo(Example other) {
        return atMillis == other.atMillis ? text.compareTo(other.text) : Long.compare(atMillis, other.atMillis);
    }
}
