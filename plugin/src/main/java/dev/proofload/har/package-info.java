/** What a browser exchanged with its servers, read from a HAR file or from JMeter's proxy. */
package dev.proofload.har;
