/** Many mostly idle devices, without a thread each. */
package dev.proofload.mqtt.fleet;
