package dev.proofload.bench.mqtt;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.mqtt3.Mqtt3AsyncClient;
import com.hivemq.client.mqtt.mqtt3.Mqtt3BlockingClient;
import com.hivemq.client.mqtt.mqtt3.Mqtt3Client;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import org.apache.jmeter.samplers.AbstractSampler;
import org.apache.jmeter.samplers.Entry;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.testelement.ThreadListener;
import org.jspecify.annotations.Nullable;

/** The baselines: the least that a JMeter sampler over one of hivemq-mqtt-client's APIs can do. One for each user. */
public final class LibraryPublisher extends AbstractSampler implements ThreadListener {
    static final String PORT = "port";
    static final String QOS = "qos";
    static final String API = "api";

    private static final long serialVersionUID = 1L;

    /** As ours: this many messages may be on their way, and a full window is left to half empty. */
    private static final int WINDOW = 256;

    enum Api {
        /** Waits until the message has been written, or acknowledged at QoS 1. */
        BLOCKING,
        /** Only queues it. */
        ASYNCHRONOUS
    }

    private final byte[] payload = new byte[MqttBenchmark.PAYLOAD_BYTES];
    private final Semaphore window = new Semaphore(WINDOW);
    private transient @Nullable Mqtt3BlockingClient client;
    private transient @Nullable Mqtt3AsyncClient queueing;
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
        queueing = Api.valueOf(getPropertyAsString(API)) == Api.ASYNCHRONOUS ? client.toAsync() : null;
        topic = "bench/" + getThreadContext().getThreadNum();
        qos = Objects.requireNonNull(MqttQos.fromCode(getPropertyAsInt(QOS)));
    }

    @Override
    public SampleResult sample(@Nullable Entry unused) {
        SampleResult result = new SampleResult();
        result.setSampleLabel(getName());
        result.sampleStart();
        if (queueing == null) {
            Objects.requireNonNull(client)
                    .publishWith()
                    .topic(topic)
                    .qos(qos)
                    .payload(payload)
                    .send();
        } else {
            queue(queueing);
        }
        result.sampleEnd();
        result.setSuccessful(true);
        return result;
    }

    private void queue(Mqtt3AsyncClient asynchronous) {
        if (!window.tryAcquire()) {
            window.acquireUninterruptibly(WINDOW / 2);
            window.release(WINDOW / 2 - 1);
        }
        var unused = asynchronous
                .publishWith()
                .topic(topic)
                .qos(qos)
                .payload(payload)
                .send()
                .whenComplete((sent, failure) -> window.release());
    }

    @Override
    public void threadFinished() {
        Objects.requireNonNull(client).disconnect();
    }
}
