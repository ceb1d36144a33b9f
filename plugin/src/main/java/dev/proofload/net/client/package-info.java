/**
 * The one HTTP and WebSocket client. A run keeps a {@code Connector} for each set of settings, and each user a {@code
 * WebClient}, whose requests run on the thread that sends them.
 */
package dev.proofload.net.client;
