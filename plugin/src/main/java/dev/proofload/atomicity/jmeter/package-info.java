/** The elements that declare participants, record writes and drive two-phase commit. */
package dev.proofload.atomicity.jmeter;
