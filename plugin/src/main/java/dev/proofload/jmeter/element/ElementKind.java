package dev.proofload.jmeter.element;

/** What an element is to JMeter, which decides where it may stand in a plan, and in which menu. */
public enum ElementKind {
    THREADS,
    CONTROLLER,
    SAMPLER,
    CONFIG,
    TIMER,
    ASSERTION,
    LISTENER
}
