/** Serves a run's figures to Prometheus. */
package dev.proofload.monitor.export;
