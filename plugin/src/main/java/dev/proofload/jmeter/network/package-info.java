/** Which of a plan's samplers network faults act on, and how they reach JMeter's own HTTP Requests. */
package dev.proofload.jmeter.network;
