/** What a run records of its Vaadin steps beyond their times, and the report's section on it. */
package dev.proofload.vaadin.results;
