package dev.proofload.results.measures;

import dev.proofload.results.Example;
import org.apache.commons.lang3.ObjectUtils;

/** The failures of one kind under one label, with the first of them. */
public record Failures(long count, Example first) {

    public Failures plus(Failures other) {
        return new Failures(count + other.count, ObjectUtils.min(first, other.first));
    }
}
