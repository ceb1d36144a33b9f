/** Renders a judged run for the console, a browser and other programs. It knows no feature. */
package dev.proofload.report;
