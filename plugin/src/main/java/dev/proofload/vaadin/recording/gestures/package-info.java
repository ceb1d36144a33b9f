/** Reads a browser's messages as clicks, typing and navigation. */
package dev.proofload.vaadin.recording.gestures;
