/** Outcomes from JMeter's results, and readers from an element's fields. */
package dev.proofload.stores.jmeter;
