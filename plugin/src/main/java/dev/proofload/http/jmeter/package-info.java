/** The HTTP elements, and {@link dev.proofload.http.jmeter.HttpScope}, which applies a plan's settings to a user's client. */
package dev.proofload.http.jmeter;
