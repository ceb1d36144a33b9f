/** The words that all results share: findings, error kinds, roles and units. */
package dev.proofload.results;
