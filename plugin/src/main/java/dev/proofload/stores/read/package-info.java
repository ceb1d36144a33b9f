/** Reads what a store holds, over HTTP, gRPC, JDBC or a script. */
package dev.proofload.stores.read;
