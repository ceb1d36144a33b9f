/** WebSocket messages and server-sent events, and their figures. */
package dev.proofload.http.stream;
