/** Who expects which message, and what each arrival counts as. */
package dev.proofload.mqtt.accounting;
