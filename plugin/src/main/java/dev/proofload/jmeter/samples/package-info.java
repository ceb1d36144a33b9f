/** Our sample results, why a sample failed, and the results file. */
package dev.proofload.jmeter.samples;
