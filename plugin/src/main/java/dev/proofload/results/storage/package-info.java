/** A run's folder and the files in it. */
package dev.proofload.results.storage;
