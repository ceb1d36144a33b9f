/** MQTT connections, for users and for subscribers without a user. */
package dev.proofload.mqtt.client;
