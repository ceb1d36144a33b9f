/** Network faults on the users' own connections: which are on, and what each does to a connection's bytes. */
package dev.proofload.net.fault;
