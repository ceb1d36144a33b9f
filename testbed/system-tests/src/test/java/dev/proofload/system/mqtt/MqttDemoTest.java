package dev.proofload.system.mqtt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.system.harness.Demos;
import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.Engine.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MqttDemoTest {
    @ParameterizedTest
    @CsvSource({"3.1.1, 1", "5, 2"})
    void theDemoBrokerDeliversEverythingOverWebSocket(String version, int qos) throws Exception {
        String url = Demos.parameters(Demos.shared("broker"), "mqtt-ramp")
                .get("mqttUrl")
                .replace("tcp:", "ws:");
        Outcome run =
                MqttRuns.shipped("mqtt-ramp", url, "mqttVersion=" + version, "qos=" + qos, "loops=20", "threadCount=2");
        assertThat(run.verdict()).as(run.findings()).isEqualTo("pass");
        assertThat(MqttRuns.counts(run)).containsExactly(40, 40, 0, 0, 0);
    }

    @Test
    void theShadedJarFindsWhatTheDemoBrokerDrops() {
        Finished run = Product.proofload(
                        "run",
                        "mqtt-ramp",
                        "--smoke",
                        "-Jqos=1",
                        "-Jloops=10",
                        "-JdropEvery=10",
                        "-Jtimeout=6000",
                        "-JkeepAlive=60")
                .run()
                .assertExit(1);
        assertThat(run.console()).contains("30 messages published, 27 received and 3 lost");
    }
}
