/** Streams of bytes to a server. {@code TcpWire} is the one place where the client's sockets are opened, read and written. */
package dev.proofload.net.socket;
