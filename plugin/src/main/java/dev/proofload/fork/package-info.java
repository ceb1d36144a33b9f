/** Starts JMeter in a JVM of its own, and is that JVM's main class. */
package dev.proofload.fork;
