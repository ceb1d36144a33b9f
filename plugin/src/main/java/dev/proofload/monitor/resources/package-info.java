/** Turns a target's metrics into figures and findings about its resources. */
package dev.proofload.monitor.resources;
