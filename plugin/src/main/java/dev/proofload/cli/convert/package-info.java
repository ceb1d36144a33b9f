/** The command that turns recordings, curl commands and other files into a plan, with a class for each kind of input. */
package dev.proofload.cli.convert;
