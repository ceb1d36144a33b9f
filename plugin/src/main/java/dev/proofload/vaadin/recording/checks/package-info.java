/** Finds the checks that show that a recorded step had its effect. */
package dev.proofload.vaadin.recording.checks;
