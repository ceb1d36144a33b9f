package dev.proofload.junit;

/**
 * Something that a reader must know about a run.
 *
 * @param code stable, and listed in the manual, such as {@code limit-broken}
 * @param message what was seen, and what to do about it
 */
public record Finding(String code, String message) {}
