/** Reads, loads and edits plans. */
package dev.proofload.plan;
