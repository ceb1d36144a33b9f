/** What all checks of stored data share: the outcome of a write, and made-up values. */
package dev.proofload.stores;
