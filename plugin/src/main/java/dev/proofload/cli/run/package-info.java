/** Checks what a run was given, and starts it. */
package dev.proofload.cli.run;
