/** Starts Prometheus and Grafana with our configuration. */
package dev.proofload.cli.monitoring;
