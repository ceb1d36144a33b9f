/** Limits, capacity and judgement, as pure functions of a run's data. */
package dev.proofload.verdict;
