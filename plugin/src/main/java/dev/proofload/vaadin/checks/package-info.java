/** The checks on texts, notifications and grids. Each returns quietly, throws, or says why it cannot decide. */
package dev.proofload.vaadin.checks;
