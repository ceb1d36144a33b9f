package dev.proofload.mqtt.jmeter;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.mqtt5.datatypes.Mqtt5UserProperties;
import dev.proofload.jmeter.element.Accounts;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.element.FormElement;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.mqtt.accounting.Accounting;
import dev.proofload.mqtt.accounting.Message;
import dev.proofload.mqtt.client.BrokerUrl;
import dev.proofload.mqtt.client.Clients;
import dev.proofload.mqtt.client.ConnectionSettings;
import dev.proofload.net.tls.TlsFields;
import dev.proofload.net.tls.TlsSettings;
import dev.proofload.run.Run;
import dev.proofload.settings.Account;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The MQTT Connection's fields, and the client that they describe. */
final class MqttConnectionFields {
    private static final String SESSION = "Session";
    private static final String WILL = "Will";
    private static final int LONGEST_KEEP_ALIVE = 65_535;

    static final Field<String> NAME = Field.of(
            "connection",
            "Connection name",
            "Samplers name the connection they use, so a user can have several.",
            "main",
            Parsers.required("a name"));
    static final Field<BrokerUrl> URL = Field.of(
                    "mqttUrl",
                    "Broker URL",
                    "tcp://HOST:PORT, ssl://HOST:PORT, ws://HOST:PORT/PATH or wss://HOST:PORT/PATH.",
                    "tcp://localhost:1883",
                    BrokerUrl::parse)
            .following("mqttUrl");
    static final Field<String> VERSION = Field.choice(
                    "mqttVersion", "MQTT version", "The protocol's version.", "3.1.1", List.of("3.1.1", "5"))
            .following("mqttVersion");
    static final Field<String> CLIENT_ID = Field.text(
                    "clientId",
                    "Client id",
                    "Must differ for each user, as device-{user} does. Empty makes one that is new in every run.",
                    "")
            .following("clientId")
            .under(SESSION);
    static final Field<Optional<Integer>> KEEP_ALIVE = Field.of(
                    "keepAlive",
                    "Keep-alive (s)",
                    "Empty is half the timeout, so that a frozen broker is noticed within the timeout. 0 turns it off.",
                    "",
                    Parsers.optional(Parsers.integer(0, LONGEST_KEEP_ALIVE)))
            .following("keepAlive")
            .under(SESSION);
    static final Field<Boolean> CLEAN_SESSION = Field.flag(
                    "cleanSession",
                    "Clean session",
                    "If false, the broker keeps subscriptions and messages while the client is away.",
                    true)
            .following("cleanSession")
            .under(SESSION);
    static final Field<Duration> SESSION_EXPIRY = Field.of(
                    "sessionExpiry",
                    "Session expiry (s)",
                    "How long an MQTT 5 broker keeps the session.",
                    "3600",
                    Parsers.seconds(1))
            .under(SESSION)
            .shownWhen(CLEAN_SESSION, List.of(false));
    static final Field<String> WILL_TOPIC = Field.text(
                    "willTopic",
                    "Will topic",
                    "Where the broker announces that the client has vanished. Empty is no will.",
                    "")
            .under(WILL);
    static final Field<String> WILL_PAYLOAD = Field.text("willPayload", "Will payload", "The announcement's text.", "")
            .under(WILL);
    static final Field<MqttQos> WILL_QOS = MqttParsers.qos("willQos", "Will QoS", "The announcement's QoS.", "0")
            .under(WILL);
    static final Field<Boolean> WILL_RETAIN = Field.flag(
                    "willRetain", "Retain the will", "Whether the broker retains it.", false)
            .under(WILL);

    static final Form FORM = new Form(
            "MQTT Connection",
            "A broker, and how to connect to it. Each user gets a client of its own, which connects at its first MQTT"
                    + " sampler and stays connected from loop to loop.",
            Stream.concat(
                            Stream.<Field<?>>of(
                                    NAME,
                                    URL,
                                    VERSION,
                                    CommonParameters.TIMEOUT,
                                    CLIENT_ID,
                                    KEEP_ALIVE,
                                    CLEAN_SESSION,
                                    SESSION_EXPIRY,
                                    Accounts.USERNAME,
                                    Accounts.PASSWORD,
                                    Accounts.USERS_FILE,
                                    Accounts.SHARE,
                                    WILL_TOPIC,
                                    WILL_PAYLOAD,
                                    WILL_QOS,
                                    WILL_RETAIN),
                            TlsFields.ALL.stream())
                    .toList());

    private MqttConnectionFields() {}

    static void check(Run run, FormElement element) {
        element.fields().checkKnown(FORM);
        for (Field<String> secret :
                List.of(Accounts.PASSWORD, TlsFields.KEY_PASSWORD, TlsFields.TRUST_STORE_PASSWORD)) {
            if (StartValues.areKnown(element, secret)) {
                run.secrets().add(element.fields().get(secret));
            }
        }
        if (StartValues.areKnown(element, FORM.fields().toArray(Field<?>[]::new))) {
            read(element, Placeholders.example(run), Optional.empty(), "example");
        }
    }

    /** A user's or a device's client. {@code defaultId} serves when the plan gives none. */
    static ConnectionSettings read(
            FormElement element, Placeholders user, Optional<Account> account, String defaultId) {
        Optional<Message> will = user.read(element.fields(), WILL_TOPIC, Parsers.optional(MqttParsers::topic))
                .map(topic -> new Message(
                        topic,
                        user.read(element.fields(), WILL_PAYLOAD, Parsers.text())
                                .getBytes(StandardCharsets.UTF_8),
                        element.fields().get(WILL_QOS),
                        element.fields().get(WILL_RETAIN),
                        Mqtt5UserProperties.of(),
                        Accounting.OFF));
        String id = user.read(element.fields(), CLIENT_ID, Parsers.optional(MqttParsers::clientId))
                .orElse(defaultId);
        return read(element, user.run(), account, id, will);
    }

    static ConnectionSettings read(
            FormElement element, Run run, Optional<Account> account, String id, Optional<Message> will) {
        BrokerUrl url = element.fields().get(URL);
        run.recorder().target(url.toString());
        Duration timeout = element.fields().get(CommonParameters.TIMEOUT);
        TlsSettings tls = url.isSecure() ? TlsSettings.read(element.fields(), FieldValues::path) : TlsSettings.DEFAULT;
        try {
            if (url.isSecure()) {
                Clients.of(run).ssl(tls);
            }
        } catch (BadInputException e) {
            throw e.at('"' + element.getName() + '"');
        }
        return new ConnectionSettings(
                url,
                isVersion5(element),
                id,
                account,
                element.fields().get(KEEP_ALIVE).orElse((int)
                        Math.min(LONGEST_KEEP_ALIVE, Math.max(1, timeout.toSeconds() / 2))),
                element.fields().get(CLEAN_SESSION)
                        ? Optional.empty()
                        : Optional.of(element.fields().get(SESSION_EXPIRY)),
                will,
                tls,
                timeout);
    }

    static boolean isVersion5(FormElement element) {
        return element.fields().get(VERSION).equals("5");
    }
}
