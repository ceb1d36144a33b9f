/** What a request, its failure and a client's settings are made of. The client itself is in {@code net.client}. */
package dev.proofload.net;
