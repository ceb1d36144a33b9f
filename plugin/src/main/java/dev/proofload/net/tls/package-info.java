/** Trusted certificates and client certificates, under the same parameters for every protocol. */
package dev.proofload.net.tls;
