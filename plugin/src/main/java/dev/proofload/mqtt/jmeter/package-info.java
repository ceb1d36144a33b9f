/** The MQTT elements and their panels. */
package dev.proofload.mqtt.jmeter;
