/** Threads, and the helpers for sharing between them that every layer may use. */
package dev.proofload.concurrent;
