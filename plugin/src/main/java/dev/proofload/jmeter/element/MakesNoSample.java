package dev.proofload.jmeter.element;

/** A step that is a sampler to JMeter, so that it has a place in the sequence, but that sends nothing. */
public interface MakesNoSample {}
