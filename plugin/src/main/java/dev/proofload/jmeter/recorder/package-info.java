/** Counts each user's results, once each and in their roles. */
package dev.proofload.jmeter.recorder;
