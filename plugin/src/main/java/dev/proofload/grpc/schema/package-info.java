/** Reads .proto files, and turns JSON into messages and back. */
package dev.proofload.grpc.schema;
