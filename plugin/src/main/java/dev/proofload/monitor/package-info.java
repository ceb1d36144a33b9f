/** Watches a target's resources during a run. */
package dev.proofload.monitor;
