/** The shapes of load, free of JMeter. */
package dev.proofload.load;
