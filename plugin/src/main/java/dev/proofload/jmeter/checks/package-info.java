/** Applies the checks of {@code expect} to a sampler's result, with a JMeter user's variables and functions. */
package dev.proofload.jmeter.checks;
