/** One run: its identity, what its elements share, and how it ends. */
package dev.proofload.run;
