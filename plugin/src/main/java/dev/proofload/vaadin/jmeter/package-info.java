/** The Vaadin elements, their panels, and the API for scripts. */
package dev.proofload.vaadin.jmeter;
