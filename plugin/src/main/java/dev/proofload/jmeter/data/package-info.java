/** Rows of a CSV file as users' variables. */
package dev.proofload.jmeter.data;
