/** The steps of a journey while they are being worked out, and their wording. */
package dev.proofload.vaadin.recording.steps;
