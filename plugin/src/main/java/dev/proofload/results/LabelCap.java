package dev.proofload.results;

import java.util.HashSet;
import java.util.Set;

/** Keeps a variable in a sample's name from making a label per sample. Not safe for several threads. */
public final class LabelCap {
    public static final int MOST_LABELS = 500;
    public static final String OTHERS = "(other labels)";
    public static final Finding REACHED = Finding.note(
            "too-many-labels",
            "The run had more than " + MOST_LABELS + " labels; the rest are counted together as \"" + OTHERS
                    + "\". Take the variables out of the samplers' names.");

    private final Set<String> admitted = new HashSet<>();

    /** Whether the label is counted under its own name. The answer for a label never changes. */
    public boolean admits(String label) {
        return admitted.contains(label) || (admitted.size() < MOST_LABELS && admitted.add(label));
    }
}
