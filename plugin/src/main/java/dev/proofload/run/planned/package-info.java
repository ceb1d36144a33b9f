/** Each thread group's planned load beside what it did. */
package dev.proofload.run.planned;
