/** What the importers share: requests become the steps of a YAML plan, and their secrets its parameters. */
package dev.proofload.plan.importers;
