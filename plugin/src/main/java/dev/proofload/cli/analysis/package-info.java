/** The commands that read results: {@code report}, {@code compare} and {@code sweep}. */
package dev.proofload.cli.analysis;
