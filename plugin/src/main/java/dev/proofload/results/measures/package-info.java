/** Counts and distributions that can be merged. */
package dev.proofload.results.measures;
