/** What a run says about its MQTT messages. */
package dev.proofload.mqtt;
