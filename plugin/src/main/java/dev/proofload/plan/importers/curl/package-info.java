/** Turns curl commands into a journey. */
package dev.proofload.plan.importers.curl;
