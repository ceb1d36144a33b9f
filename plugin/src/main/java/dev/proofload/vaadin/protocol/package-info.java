/** The browser's side of Vaadin Flow's protocol: pages, the state tree and push. */
package dev.proofload.vaadin.protocol;
