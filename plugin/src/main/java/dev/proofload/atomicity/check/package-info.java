/** Decides whether each write is on all participants or on none. It does no input or output of its own. */
package dev.proofload.atomicity.check;
