/** Serves runs for a controller, one at a time. */
package dev.proofload.distributed.engine;
