/** Faults on the load's timeline: their schedule, their commands and their section, free of JMeter. */
package dev.proofload.faults;
