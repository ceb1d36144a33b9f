/** Records a run's writes, has them checked against the participants, and reports what was found. */
package dev.proofload.atomicity;
