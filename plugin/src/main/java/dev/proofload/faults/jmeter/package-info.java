/** The fault element, and the reading of a run's faults from its plan and from a file. */
package dev.proofload.faults.jmeter;
