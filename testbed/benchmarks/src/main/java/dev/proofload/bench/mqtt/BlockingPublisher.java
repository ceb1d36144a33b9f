package dev.proofload.bench.mqtt;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.mqtt3.Mqtt3BlockingClient;
import com.hivemq.client.mqtt.mqtt3.Mqtt3Client;
import java.util.Objects;
import org.apache.jmeter.samplers.AbstractSampler;
import org.apache.jmeter.samplers.Entry;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.testelement.ThreadListener;
import org.jspecify.annotations.Nullable;

/** The baseline: the least that a JMeter sampler over hivemq-mqtt-client's blocking API can do. One for each user. */
public final class BlockingPublisher extends AbstractSampler implements ThreadListener {
    static final String PORT = "port";
    static final String QOS = "qos";

    private static final long serialVersionUID = 1L;

    private final byte[] payload = new byte[MqttBenchmark.PAYLOAD_BYTES];
    private transient @Nullable Mqtt3BlockingClient client;
    private String topic = "";
    private MqttQos qos = MqttQos.AT_MOST_ONCE;

    static Mqtt3BlockingClient connect(int port) {
        Mqtt3BlockingClient client =
                Mqtt3Client.builder().serverHost("127.0.0.1").serverPort(port).buildBlocking();
        var unused = client.connect();
        return client;
    }

    @Override
    public void threadStarted() {
        client = connect(getPropertyAsInt(PORT));
        topic = "bench/" + getThreadContext().getThreadNum();
        qos = Objects.requireNonNull(MqttQos.fromCode(getPropertyAsInt(QOS)));
    }

    @Override
    public SampleResult sample(@Nullable Entry unused) {
        SampleResult result = new SampleResult();
        result.setSampleLabel(getName());
        result.sampleStart();
        Objects.requireNonNull(client)
                .publishWith()
                .topic(topic)
                .qos(qos)
                .payload(payload)
                .send();
        result.sampleEnd();
        result.setSuccessful(true);
        return result;
    }

    @Override
    public void threadFinished() {
        Objects.requireNonNull(client).disconnect();
    }
}
