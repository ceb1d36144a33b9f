/** Makes a plan from an OpenAPI 3 file. */
package dev.proofload.plan.importers.openapi;
