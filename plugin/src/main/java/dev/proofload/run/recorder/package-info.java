/** Takes samples and measures from any thread, and cuts them into intervals. */
package dev.proofload.run.recorder;
