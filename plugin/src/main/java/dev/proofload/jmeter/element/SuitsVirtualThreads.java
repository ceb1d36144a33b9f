package dev.proofload.jmeter.element;

/** A sampler that waits on its user's own socket in every sample, which costs less on a virtual thread. */
public interface SuitsVirtualThreads {}
