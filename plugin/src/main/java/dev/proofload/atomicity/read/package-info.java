/** Asks the participants of a write what they hold, within their caps. */
package dev.proofload.atomicity.read;
