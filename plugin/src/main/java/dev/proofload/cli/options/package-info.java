/** The options that several commands share. */
package dev.proofload.cli.options;
