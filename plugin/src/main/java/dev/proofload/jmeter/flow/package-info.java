/** The elements that steer a user's steps in any protocol: conditions, bounded loops and scripts. */
package dev.proofload.jmeter.flow;
