/** The work behind the Maven goals. */
package dev.proofload.cli.maven;
