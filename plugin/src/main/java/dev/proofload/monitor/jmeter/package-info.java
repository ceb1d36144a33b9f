/** Adds the metrics endpoint, the live page and monitoring to every judged run. */
package dev.proofload.monitor.jmeter;
