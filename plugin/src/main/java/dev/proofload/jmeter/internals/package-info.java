/** Every use of JMeter's private fields, log texts and messages. A run is inconclusive when one of them does not work. */
package dev.proofload.jmeter.internals;
