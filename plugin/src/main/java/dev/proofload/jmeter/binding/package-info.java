/** Ties a run to JMeter's life cycle: its start, its folder, its secrets and its end. */
package dev.proofload.jmeter.binding;
