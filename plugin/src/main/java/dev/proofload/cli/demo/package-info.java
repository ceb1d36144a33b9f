/** Starts the demo targets that {@code demos.json} describes. */
package dev.proofload.cli.demo;
