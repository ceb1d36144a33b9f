/** A user of a Vaadin app, and the actions that it can take. */
package dev.proofload.vaadin;
