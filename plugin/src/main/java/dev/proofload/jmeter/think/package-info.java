/** Users' pauses, for every protocol. */
package dev.proofload.jmeter.think;
