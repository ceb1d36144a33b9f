/** The gRPC elements and their panels. */
package dev.proofload.grpc.jmeter;
