/** Reads stored results, ours and other tools', into intervals. */
package dev.proofload.importing;
