package dev.proofload.importing;

import dev.proofload.results.LabelCap;
import dev.proofload.results.Role;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/**
 * Tells a sampler's sub-results, such as redirects and embedded resources, among the flat rows of a CSV file. JMeter
 * writes them after their parent, on its thread, named {@code parent-0}, {@code parent-1} and so on. Rows so named after
 * a transaction are its samplers. Not safe for several threads.
 */
final class SubResults {
    private static final int MOST_THREADS = 200_000;

    private final Map<String, Parent> byThread = new HashMap<>();
    private final Set<String> writtenBeforeSteps = new HashSet<>();

    private static final class Parent {
        String label = "";
        long start;
        long end;
        boolean sampler;
        boolean renamed;
        boolean hasChildren;
    }

    /** Also tells a transaction whether its steps follow it. */
    boolean isSubResult(Sample sample) {
        if (byThread.size() > MOST_THREADS) {
            byThread.clear();
        }
        Parent last = byThread.computeIfAbsent(sample.thread, absent -> new Parent());
        boolean numbered = isNumbered(sample.label);
        if (last.sampler && numbered && isChild(sample, last)) {
            last.hasChildren = true;
            return true;
        }
        noteOrder(sample, last);
        sample.stepsFollow = sample.role() == Role.TRANSACTION && writtenBeforeSteps.contains(sample.label);
        last.renamed = numbered && (last.renamed || (!last.sampler && sample.label.equals(last.label + "-0")));
        last.label = sample.label;
        last.start = sample.startMillis;
        last.end = sample.endMillis();
        last.sampler = sample.role() != Role.TRANSACTION;
        last.hasChildren = false;
        return false;
    }

    /** Time stamps tie when samples are quick, so what one row proves is kept for its label. */
    private void noteOrder(Sample sample, Parent before) {
        if (before.start <= 0 || writtenBeforeSteps.size() == LabelCap.MOST_LABELS) {
            return;
        }
        if (sample.role() == Role.TRANSACTION && before.start + 1 < sample.startMillis) {
            writtenBeforeSteps.add(sample.label);
        } else if (!before.sampler && sample.role() == Role.SAMPLER && sample.startMillis + 1 < before.end) {
            writtenBeforeSteps.add(before.label);
        }
    }

    private static boolean isChild(Sample sample, Parent parent) {
        boolean first = sample.label.endsWith("-0") && sample.startMillis <= parent.end;
        // A sampler that its transaction renamed has sub-results that still carry its own name.
        boolean named = sample.label.startsWith(parent.label + "-")
                || (parent.renamed && sample.startMillis >= parent.start && sample.startMillis < parent.end);
        return named && (first || parent.hasChildren);
    }

    private static boolean isNumbered(String label) {
        int dash = label.lastIndexOf('-');
        return dash >= 0 && StringUtils.isNumeric(label.substring(dash + 1));
    }
}
