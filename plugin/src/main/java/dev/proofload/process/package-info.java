/** Child processes that never outlive this JVM, and the home that they are started from. */
package dev.proofload.process;
