/** Checks a history against its invariants, and tells each anomaly as a story. It is pure, and linear in the history. */
package dev.proofload.invariants.check;
