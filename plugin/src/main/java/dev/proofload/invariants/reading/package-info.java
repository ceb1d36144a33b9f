/** Reads an invariant's keys before the load and after it. */
package dev.proofload.invariants.reading;
