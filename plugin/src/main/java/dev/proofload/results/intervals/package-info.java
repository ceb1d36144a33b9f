/** What happened in each second of a run, and the fold over those seconds. */
package dev.proofload.results.intervals;
