package dev.proofload.jmeter.binding;

/**
 * Marks an element that takes only its engine's part of the load that it describes. Such a thread group numbers its
 * users across all engines. The group of such a sampler is not split again, and runs whole on every engine.
 */
public interface SharesItsLoad {}
