/** Reads a target's monitoring URLs. */
package dev.proofload.monitor.fetch;
