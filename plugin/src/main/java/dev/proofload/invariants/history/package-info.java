/** The history of a run's operations on shared state: what it consists of, and its file. */
package dev.proofload.invariants.history;
