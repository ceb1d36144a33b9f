/** A plan as the elements and properties of its {@code .jmx}, which takes neither a started JMeter nor the plan's plugins. */
package dev.proofload.plan.jmx;
