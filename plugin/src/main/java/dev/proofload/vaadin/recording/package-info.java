/** Follows a recording as the browser did, to find what the person did. */
package dev.proofload.vaadin.recording;
