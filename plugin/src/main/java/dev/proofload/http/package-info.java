/** HTTP requests as plans give them, and what their connections cost. */
package dev.proofload.http;
