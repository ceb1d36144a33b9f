/** Plays the coordinator of one participant, and holds its answers against the rules of two-phase commit. */
package dev.proofload.atomicity.protocol;
