/** What every run gets, whether a command, the GUI, {@code jmeter -n} or Maven starts it. */
package dev.proofload.cli.launch;
