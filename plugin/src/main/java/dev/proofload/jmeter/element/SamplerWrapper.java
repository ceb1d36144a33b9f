package dev.proofload.jmeter.element;

import org.apache.jmeter.samplers.Sampler;

/** What JMeter runs in a sampler's place, for one sample. */
public interface SamplerWrapper {
    /** A timer that never pauses. It is one because only a timer's turn comes in time to put a wrapper in place. */
    interface Installer {}

    Sampler wrapped();
}
