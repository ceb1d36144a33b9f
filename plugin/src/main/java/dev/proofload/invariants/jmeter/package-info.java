/** The elements that declare invariants and effects, and what makes a step with effects an operation. */
package dev.proofload.invariants.jmeter;
