package dev.proofload.jmeter.element;

/** A sampler of ours whose connections network faults do not act on. A run with such a fault names it. */
public interface BypassesNetworkFaults {}
