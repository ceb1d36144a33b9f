/** Invariants across users: records what they do to shared state, has that history checked, and reports on it. */
package dev.proofload.invariants;
