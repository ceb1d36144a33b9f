/** gRPC channels and calls, free of JMeter. */
package dev.proofload.grpc;
