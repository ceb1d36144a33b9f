/** Reads a target's log during a run, and groups the exceptions that are new in it. */
package dev.proofload.monitor.log;
