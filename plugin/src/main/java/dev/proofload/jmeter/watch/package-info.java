/** Follows thread groups and users, to tell whether the plan ran as written. */
package dev.proofload.jmeter.watch;
