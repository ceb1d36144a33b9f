/** Whether a run measured the target or the load generator. */
package dev.proofload.run.generator;
