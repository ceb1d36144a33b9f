/** The commands of {@code proofload}. No other package uses them. */
package dev.proofload.cli;
