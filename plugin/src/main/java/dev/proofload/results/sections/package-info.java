/** How a feature turns its measures into metrics, findings and blocks of a report. */
package dev.proofload.results.sections;
