package dev.proofload.mqtt.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.datatypes.MqttTopic;
import com.hivemq.client.mqtt.mqtt5.datatypes.Mqtt5UserProperties;
import dev.proofload.mqtt.accounting.Accounting;
import dev.proofload.mqtt.accounting.Message;
import dev.proofload.mqtt.client.Acknowledgement;
import dev.proofload.mqtt.client.BrokerUrl;
import dev.proofload.mqtt.client.Clients;
import dev.proofload.mqtt.client.ConnectionSettings;
import dev.proofload.mqtt.client.MqttFailure;
import dev.proofload.net.fault.NetworkFaults;
import dev.proofload.net.tls.TlsSettings;
import dev.proofload.run.Run;
import dev.proofload.settings.Secrets;
import dev.proofload.testing.Runs;
import dev.proofload.testing.WebServer;
import io.netty.channel.EventLoopGroup;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FleetTest {
    @ParameterizedTest
    @CsvSource({"0, false", "1500, true"})
    void anEventLoopThatFallsBehindIsTheGeneratorsLatenessAndNotTheBrokers(int busyMillis, boolean late)
            throws Exception {
        Run run = Run.start(Runs.info(), new Secrets(), () -> {});
        Clients clients = Clients.of(run);
        Fleet.Devices device = refusedDevice();
        // The first connect of a JVM loads classes for long enough to be late.
        drive(clients, device);
        long before = run.meters().counter(FleetSection.LATE_ACTIONS).total();
        ((EventLoopGroup) clients.executors(false).getNettyExecutor().orElseThrow())
                .forEach(loop ->
                        loop.execute(() -> Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(busyMillis))));

        drive(clients, device);

        assertThat(run.meters().counter(FleetSection.LATE_ACTIONS).total() > before)
                .isEqualTo(late);
        run.interrupt();
    }

    private static void drive(Clients clients, Fleet.Devices device) throws InterruptedException {
        Fleet.Plan plan = new Fleet.Plan(1, 1, Duration.ofMillis(1), Optional.empty(), Optional.of(1L));
        try (Fleet fleet = new Fleet(clients, new NetworkFaults(), plan, device)) {
            boolean going = true;
            while (going) {
                going = fleet.advance(Duration.ofMillis(20));
            }
        }
    }

    private static Fleet.Devices refusedDevice() throws Exception {
        BrokerUrl url = BrokerUrl.parse("tcp://127.0.0.1:" + WebServer.closedPort());
        return new Fleet.Devices() {
            @Override
            public ConnectionSettings settings(int position) {
                return new ConnectionSettings(
                        url,
                        false,
                        "device",
                        Optional.empty(),
                        60,
                        Optional.empty(),
                        Optional.empty(),
                        TlsSettings.DEFAULT,
                        Duration.ofSeconds(30));
            }

            @Override
            public Message message(int position) {
                return new Message(
                        MqttTopic.of("t"),
                        new byte[0],
                        MqttQos.AT_MOST_ONCE,
                        false,
                        Mqtt5UserProperties.of(),
                        Accounting.OFF);
            }

            @Override
            public Fleet.Sample start(Fleet.Activity activity, ConnectionSettings device) {
                return new Fleet.Sample() {
                    @Override
                    public void succeeded(Acknowledgement answer) {}

                    @Override
                    public void failed(MqttFailure failure) {}
                };
            }
        };
    }
}
