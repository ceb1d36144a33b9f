/** The Proofload Verdict element, and the class through which scripts reach their run. Plans name both, so they stay here. */
package dev.proofload.jmeter;
