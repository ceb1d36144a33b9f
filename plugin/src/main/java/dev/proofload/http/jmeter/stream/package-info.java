/** The steps for WebSockets and server-sent events. */
package dev.proofload.http.jmeter.stream;
