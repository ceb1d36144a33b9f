/** Strict parsing of fields, parameters and text files, and the masking of secrets. */
package dev.proofload.settings;
