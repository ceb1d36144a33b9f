/** Writes a converted recording as a plan, and records through JMeter's proxy. */
package dev.proofload.vaadin.jmeter.recording;
