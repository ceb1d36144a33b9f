package dev.proofload.mqtt.jmeter;

import dev.proofload.jmeter.element.ElementCatalog;
import dev.proofload.jmeter.element.ElementKind;
import dev.proofload.jmeter.element.ElementType;
import dev.proofload.jmeter.element.ShortForm;
import java.util.List;

/** MQTT's elements. */
public final class MqttCatalog implements ElementCatalog {
    @Override
    public List<ElementType> types() {
        return List.of(
                ElementType.of(
                        "mqtt",
                        ElementKind.CONFIG,
                        MqttConnection.class,
                        MqttConnection::new,
                        MqttConnectionFields.FORM),
                ElementType.of(
                        "mqtt-subscribers",
                        ElementKind.CONFIG,
                        MqttSubscribers.class,
                        MqttSubscribers::new,
                        MqttSubscribers.FORM),
                ElementType.of(
                        "mqtt-connect", ElementKind.SAMPLER, MqttConnect.class, MqttConnect::new, MqttConnect.FORM),
                ElementType.of(
                        "mqtt-disconnect",
                        ElementKind.SAMPLER,
                        MqttDisconnect.class,
                        MqttDisconnect::new,
                        MqttDisconnect.FORM),
                ElementType.of(
                                "mqtt-publish",
                                ElementKind.SAMPLER,
                                MqttPublish.class,
                                MqttPublish::new,
                                MqttPublish.FORM)
                        .withMainField(MessageFields.TOPIC),
                ElementType.of(
                        "mqtt-subscribe",
                        ElementKind.SAMPLER,
                        MqttSubscribe.class,
                        MqttSubscribe::new,
                        MqttSubscribe.FORM),
                ElementType.of(
                        "mqtt-receive", ElementKind.SAMPLER, MqttReceive.class, MqttReceive::new, MqttReceive.FORM),
                ElementType.of(
                                "mqtt-request",
                                ElementKind.SAMPLER,
                                MqttRequest.class,
                                MqttRequest::new,
                                MqttRequest.FORM)
                        .withMainField(MessageFields.TOPIC),
                ElementType.of("mqtt-fleet", ElementKind.SAMPLER, MqttFleet.class, MqttFleet::new, FleetFields.FORM)
                        .withShortForm(new ShortForm() {
                            @Override
                            public List<String> variables() {
                                return List.of(MqttFleet.DEVICE_VARIABLE);
                            }
                        }));
    }
}
