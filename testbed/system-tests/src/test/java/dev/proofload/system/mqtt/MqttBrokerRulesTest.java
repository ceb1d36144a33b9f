package dev.proofload.system.mqtt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.mqtt.jmeter.MqttConnection;
import dev.proofload.mqtt.jmeter.MqttSubscribe;
import dev.proofload.mqtt.jmeter.MqttSubscribers;
import dev.proofload.process.Ports;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Product;
import dev.proofload.system.harness.Programs;
import dev.proofload.testing.Certificates;
import dev.proofload.testing.Engine.Outcome;
import dev.proofload.testing.Plans;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A broker that wants credentials and certificates, and has limits. */
class MqttBrokerRulesTest {
    private static final int TLS = Ports.free();
    private static final int MUTUAL = Ports.free();
    private static final int WSS = Ports.free();
    private static final int LIMITED = Ports.free();
    private static final Path FOLDER = Product.scratch("rules");
    private static Mosquitto broker;

    @BeforeAll
    static void start() throws IOException {
        Path passwords = Files.writeString(FOLDER.resolve("passwords"), "ann:ann-secret\nbob:bob-secret\n");
        new Command(Programs.need("mosquitto_passwd"), "-U", passwords.toString())
                .run()
                .assertExit(0);
        Path rules = Files.writeString(
                FOLDER.resolve("rules"),
                "topic readwrite sensor/#\npattern readwrite own/%u/%c\nuser ann\ntopic read own/#\n");
        String certificates = "\ncafile " + Certificates.file("ca.pem") + "\ncertfile "
                + Certificates.file("server.pem") + "\nkeyfile " + Certificates.file("server.key");
        broker = new Mosquitto(
                "password_file " + passwords,
                "acl_file " + rules,
                "max_packet_size 2000",
                // With no limit, Mosquitto 2.0.11 disconnects a client whose publish it refuses.
                "max_queued_messages 1000",
                "listener " + TLS + " 127.0.0.1" + certificates,
                "listener " + MUTUAL + " 127.0.0.1" + certificates,
                "require_certificate true",
                "listener " + WSS + " 127.0.0.1" + certificates,
                "protocol websockets",
                "socket_domain ipv4",
                "listener " + LIMITED + " 127.0.0.1",
                "max_qos 1");
    }

    @AfterAll
    static void stop() {
        if (broker != null) {
            broker.close();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "localhost, ca.pem, false, pass",
        "localhost, other-ca.pem, false, fail",
        "127.0.0.1, ca.pem, false, fail",
        "127.0.0.1, other-ca.pem, true, pass"
    })
    void theBrokersCertificateAndNameAreVerifiedUnlessInsecure(
            String host, String trusted, boolean insecure, String verdict) throws Exception {
        Outcome run =
                ramp("ssl://" + host + ":" + TLS, "trustStore=" + Certificates.file(trusted), "insecure=" + insecure);
        assertThat(run.verdict()).as(run.findings()).isEqualTo(verdict);
        assertThat(run.summary().path("errorKinds").has("tls")).isEqualTo(verdict.equals("fail"));
    }

    @Test
    void mutualTlsNeedsAClientCertificateAsPemOrPkcs12() throws Exception {
        String url = "ssl://localhost:" + MUTUAL;
        String trust = "trustStore=" + Certificates.file("ca.pem");
        assertThat(List.of(
                        ramp(
                                url,
                                trust,
                                "clientCert=" + Certificates.file("client.pem"),
                                "clientKey=" + Certificates.file("client-encrypted.key"),
                                "keyPassword=" + Certificates.PASSWORD),
                        ramp(
                                url,
                                trust,
                                "clientCert=" + Certificates.file("client.p12"),
                                "keyPassword=" + Certificates.PASSWORD),
                        ramp(url, trust)))
                .extracting(Outcome::verdict)
                .containsExactly("pass", "pass", "fail");
    }

    @ParameterizedTest
    @CsvSource({"localhost, ca.pem, pass", "localhost, other-ca.pem, fail", "127.0.0.1, ca.pem, fail"})
    void aSecureWebSocketIsVerifiedToo(String host, String trusted, String verdict) throws Exception {
        Outcome run = ramp("wss://" + host + ":" + WSS + "/mqtt", "trustStore=" + Certificates.file(trusted));

        assertThat(run.verdict()).as(run.findings()).isEqualTo(verdict);
        assertThat(MqttRuns.figure(run, "received")).isEqualTo(verdict.equals("pass") ? 2 : 0);
        assertThat(run.summary().path("errorKinds").has("tls")).isEqualTo(verdict.equals("fail"));
    }

    @ParameterizedTest
    @CsvSource({"3.1.1, 128, SUBACK FAILURE", "5, 135, SUBACK NOT_AUTHORIZED"})
    void aRefusedSubscriptionFailsASamplerAndABackgroundSubscriberWithItsReasonCode(
            String version, int code, String name) throws Exception {
        try (FaultyProxy proxy = new FaultyProxy(broker.port(), Map.of())) {
            proxy.refusesSubscriptions = true;

            Outcome run = MqttRuns.run(
                    Plans.plan(
                            Plans.element(new MqttConnection(), "Broker"),
                            Plans.element(new MqttSubscribers(), "Subscribers"),
                            Plans.users(Plans.element(new MqttSubscribe(), "Subscribe", "filter=sensor/#"))),
                    proxy.url(),
                    "loops=1",
                    "mqttVersion=" + version);

            assertThat(MqttRuns.rows(run)).contains("Subscribe," + code + "," + name);
            assertThat(run.label("Subscribers").path("errors").asInt()).isPositive();
            assertThat(run.verdict()).isEqualTo("fail");
        }
    }

    /** Only MQTT 5 has a receive maximum. */
    @ParameterizedTest
    @CsvSource({"5, 3", "3.1.1, 8"})
    void noMoreMessagesAreInFlightThanTheBrokersReceiveMaximum(String version, int inFlight) throws Exception {
        try (Mosquitto strict = new Mosquitto("max_inflight_messages 3");
                FaultyProxy proxy = new FaultyProxy(strict.port(), Map.of())) {
            proxy.withholdsPubacks = true;

            Outcome run = MqttRuns.shipped(
                    "mqtt-fleet",
                    proxy.url(),
                    "mqttVersion=" + version,
                    "qos=1",
                    "devices=1",
                    "subscribers=0",
                    "publishInterval=10",
                    "loops=8",
                    "timeout=1500",
                    "keepAlive=60");

            assertThat(proxy.published).hasValue(inFlight);
            assertThat(run.label("Publish").path("errors").asInt()).isEqualTo(8);
        }
    }

    @Test
    void aBadCertificateNamesItsField() throws Exception {
        Outcome run = ramp("ssl://localhost:" + MUTUAL, "clientCert=" + Certificates.file("client.key"));
        assertThat(run.exitStatus()).isEqualTo(2);
        assertThat(run.findings()).contains("\"Broker\"", "clientCert");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "mqttVersion=3.1.1 username=ann password=wrong|,5,CONNACK NOT_AUTHORIZED",
                "mqttVersion=5 username=ann password=wrong|,135,CONNACK NOT_AUTHORIZED",
                "mqttVersion=5 topic=forbidden|,135,PUBACK NOT_AUTHORIZED",
                "mqttVersion=5 qos=2|,155,QOS_NOT_SUPPORTED",
                "mqttVersion=5 qos=0 payloadSize=3000|,149,"
            })
    void aRefusalFailsTheSampleWithItsReasonCode(String settings, String row) throws Exception {
        Outcome run = ramp("tcp://127.0.0.1:" + LIMITED, settings.split(" "));
        assertThat(MqttRuns.rows(run)).contains(row);
        assertThat(run.total().path("errors").asInt()).isEqualTo(2);
        assertThat(MqttRuns.counts(run).subList(0, 3)).containsOnly(0);
    }

    @Test
    void whatMqtt3AcknowledgesAndSilentlyForbidsIsLost() throws Exception {
        Outcome run = ramp(broker.url(), "topic=forbidden", "timeout=3000", "keepAlive=60");
        assertThat(MqttRuns.counts(run)).containsExactly(2, 0, 2, 0, 0);
    }

    @Test
    void eachDeviceHasItsOwnAccountClientIdAndTopic() throws Exception {
        Path users =
                Files.writeString(FOLDER.resolve("users.csv"), "username,password\nann,ann-secret\nbob,bob-secret\n");
        String[] settings = {
            "usersFile=" + users,
            "clientId=d{device}",
            "topic=own/{username}/d{device}",
            "mqttVersion=5",
            "publishInterval=50",
            "loops=3",
            "devices=2"
        };
        Outcome run = MqttRuns.shipped("mqtt-fleet", broker.url(), settings);
        assertThat(run.verdict()).as(run.findings()).isEqualTo("pass");
        assertThat(MqttRuns.counts(run)).containsExactly(6, 6, 0, 0, 0);

        settings[settings.length - 1] = "devices=3";
        assertThat(MqttRuns.shipped("mqtt-fleet", broker.url(), settings).exitStatus())
                .isEqualTo(2);
    }

    private static Outcome ramp(String url, String... settings) throws Exception {
        return MqttRuns.shipped(
                "mqtt-ramp",
                url,
                Stream.concat(Stream.of("loops=2", "qos=1"), Stream.of(settings))
                        .toArray(String[]::new));
    }
}
