/** Plans as YAML, to and from the elements of a {@code .jmx}. Our elements' short forms all come from the registry. */
package dev.proofload.plan.yaml;
