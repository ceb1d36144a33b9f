package dev.proofload.mqtt.client;

import com.hivemq.client.internal.mqtt.MqttClientConfig;
import com.hivemq.client.internal.mqtt.MqttClientConnectionConfig;
import com.hivemq.client.internal.mqtt.MqttClientExecutorConfigImpl;
import com.hivemq.client.internal.mqtt.MqttClientTransportConfigImpl;
import com.hivemq.client.internal.mqtt.advanced.MqttClientAdvancedConfig;
import com.hivemq.client.internal.mqtt.codec.encoder.MqttEncoder;
import com.hivemq.client.internal.mqtt.datatypes.MqttClientIdentifierImpl;
import com.hivemq.client.internal.mqtt.datatypes.MqttTopicImpl;
import com.hivemq.client.internal.mqtt.datatypes.MqttUserPropertiesImpl;
import com.hivemq.client.internal.mqtt.handler.connect.MqttConnAckFlow;
import com.hivemq.client.internal.mqtt.handler.connect.MqttConnAckSingle;
import com.hivemq.client.internal.mqtt.handler.disconnect.MqttDisconnectCompletable;
import com.hivemq.client.internal.mqtt.handler.publish.incoming.MqttGlobalIncomingPublishFlowable;
import com.hivemq.client.internal.mqtt.handler.publish.incoming.MqttIncomingQosHandler;
import com.hivemq.client.internal.mqtt.handler.publish.outgoing.MqttAckSingle;
import com.hivemq.client.internal.mqtt.handler.publish.outgoing.MqttOutgoingQosHandler;
import com.hivemq.client.internal.mqtt.handler.subscribe.MqttSubAckSingle;
import com.hivemq.client.internal.mqtt.handler.subscribe.MqttSubscriptionHandler;
import com.hivemq.client.internal.mqtt.handler.subscribe.MqttUnsubAckSingle;
import com.hivemq.client.internal.mqtt.ioc.ClientComponent;
import com.hivemq.client.internal.mqtt.ioc.ConnectionComponent;
import com.hivemq.client.internal.mqtt.message.connect.MqttConnect;
import com.hivemq.client.internal.mqtt.message.connect.connack.mqtt3.Mqtt3ConnAckView;
import com.hivemq.client.internal.mqtt.message.disconnect.MqttDisconnect;
import com.hivemq.client.internal.mqtt.message.publish.MqttPublish;
import com.hivemq.client.internal.mqtt.message.subscribe.MqttSubscribe;
import com.hivemq.client.internal.mqtt.message.unsubscribe.MqttUnsubscribe;
import com.hivemq.client.internal.util.collections.ImmutableList;
import com.hivemq.client.mqtt.MqttClientExecutorConfig;
import com.hivemq.client.mqtt.MqttClientTransportConfig;
import com.hivemq.client.mqtt.MqttGlobalPublishFilter;
import com.hivemq.client.mqtt.MqttVersion;
import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.datatypes.MqttTopic;
import com.hivemq.client.mqtt.datatypes.MqttTopicFilter;
import com.hivemq.client.mqtt.lifecycle.MqttClientDisconnectedListener;
import com.hivemq.client.mqtt.mqtt3.message.connect.connack.Mqtt3ConnAckReturnCode;
import com.hivemq.client.mqtt.mqtt5.Mqtt5ClientConnectionConfig.RestrictionsForClient;
import com.hivemq.client.mqtt.mqtt5.message.connect.Mqtt5Connect;
import com.hivemq.client.mqtt.mqtt5.message.connect.connack.Mqtt5ConnAck;
import com.hivemq.client.mqtt.mqtt5.message.publish.Mqtt5Publish;
import com.hivemq.client.mqtt.mqtt5.message.publish.Mqtt5PublishResult;
import com.hivemq.client.mqtt.mqtt5.message.subscribe.Mqtt5Subscribe;
import com.hivemq.client.mqtt.mqtt5.message.subscribe.suback.Mqtt5SubAck;
import com.hivemq.client.mqtt.mqtt5.message.unsubscribe.Mqtt5Unsubscribe;
import dev.proofload.mqtt.accounting.Message;
import dev.proofload.mqtt.accounting.Stamper;
import dev.proofload.net.fault.NetworkFaults;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoop;
import io.reactivex.Completable;
import io.reactivex.Flowable;
import io.reactivex.Single;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Every use of the internal classes of HiveMQ's client 1.4. The library's two public clients are views of one internal
 * client that speaks either version. Using that one spares a second code path, and a hop to another thread for every
 * message. Safe for any thread; what it returns signals on the client's event loop.
 */
final class HiveClient {
    private final MqttClientConfig client;

    HiveClient(
            ConnectionSettings settings,
            MqttClientTransportConfig transport,
            MqttClientExecutorConfig executors,
            NetworkFaults faults,
            MqttClientDisconnectedListener listener) {
        client =
                new MqttClientConfig(
                        settings.version5() ? MqttVersion.MQTT_5_0 : MqttVersion.MQTT_3_1_1,
                        MqttClientIdentifierImpl.of(settings.clientId()),
                        (MqttClientTransportConfigImpl) transport,
                        (MqttClientExecutorConfigImpl) executors,
                        MqttClientAdvancedConfig.DEFAULT,
                        MqttClientConfig.ConnectDefaults.of(null, null, null),
                        ImmutableList.of(),
                        ImmutableList.of(listener)) {
                    private final ClientComponent parts = new FaultyParts(super.getClientComponent(), faults);

                    @Override
                    public ClientComponent getClientComponent() {
                        return parts;
                    }
                };
    }

    /** The library's own parts, but that each network connection gets a {@link MqttFaultHandler}. */
    private record FaultyParts(ClientComponent own, NetworkFaults faults) implements ClientComponent {
        @Override
        public ConnectionComponent.Builder connectionComponentBuilder() {
            return new FaultyConnection(own.connectionComponentBuilder(), faults);
        }

        @Override
        public MqttSubscriptionHandler subscriptionHandler() {
            return own.subscriptionHandler();
        }

        @Override
        public MqttIncomingQosHandler incomingQosHandler() {
            return own.incomingQosHandler();
        }

        @Override
        public MqttOutgoingQosHandler outgoingQosHandler() {
            return own.outgoingQosHandler();
        }
    }

    private record FaultyConnection(ConnectionComponent.Builder own, NetworkFaults faults)
            implements ConnectionComponent.Builder {
        @Override
        public ConnectionComponent.Builder connect(MqttConnect packet) {
            return new FaultyConnection(own.connect(packet), faults);
        }

        @Override
        public ConnectionComponent.Builder connAckFlow(MqttConnAckFlow flow) {
            return new FaultyConnection(own.connAckFlow(flow), faults);
        }

        @Override
        public ConnectionComponent build() {
            Bootstrap bootstrap = own.build().bootstrap();
            ChannelHandler usual = bootstrap.config().handler();
            return () -> bootstrap.handler(new ChannelInitializer<>() {
                @Override
                protected void initChannel(Channel channel) {
                    channel.pipeline().addLast(new MqttFaultHandler(faults, channel), usual);
                }
            });
        }
    }

    /** Whether the handshakes of TLS and WebSocket are over. */
    static boolean speaksMqtt(Channel channel) {
        return channel.pipeline().get(MqttEncoder.NAME) != null;
    }

    static Mqtt3ConnAckReturnCode returnCode(Mqtt5ConnAck ack) {
        return Mqtt3ConnAckView.of(ack).getReturnCode();
    }

    /** The bytes that the topic and the user properties take in a packet. */
    static long headerBytes(Message message) {
        return (long) ((MqttTopicImpl) message.topic()).encodedLength()
                + ((MqttUserPropertiesImpl) message.properties()).encodedLength();
    }

    EventLoop acquireEventLoop() {
        return client.acquireEventLoop();
    }

    void releaseEventLoop() {
        client.releaseEventLoop();
    }

    /** What the broker allows. Null while there is no connection. */
    @Nullable
    RestrictionsForClient broker() {
        return client.getRawConnectionConfig();
    }

    /** Null while there is no connection. */
    @Nullable
    Channel channel() {
        MqttClientConnectionConfig connection = client.getRawConnectionConfig();
        return connection == null ? null : connection.getChannel();
    }

    Single<Mqtt5ConnAck> connect(Mqtt5Connect packet) {
        return new MqttConnAckSingle(client, (MqttConnect) packet);
    }

    Single<Mqtt5SubAck> subscribe(MqttTopicFilter filter, MqttQos qos) {
        return new MqttSubAckSingle(
                (MqttSubscribe)
                        Mqtt5Subscribe.builder().topicFilter(filter).qos(qos).build(),
                client);
    }

    Single<?> unsubscribe(MqttTopicFilter filter) {
        return new MqttUnsubAckSingle(
                (MqttUnsubscribe) Mqtt5Unsubscribe.builder().topicFilter(filter).build(), client);
    }

    /** Unlike the library's builder, this does not copy the payload. */
    Single<Mqtt5PublishResult> publish(
            Message message,
            Stamper.Entered stamped,
            @Nullable MqttTopic responseTopic,
            @Nullable ByteBuffer correlation) {
        return new MqttAckSingle(
                client,
                new MqttPublish(
                        (MqttTopicImpl) message.topic(),
                        stamped.payload(),
                        message.qos(),
                        message.retain(),
                        MqttPublish.NO_MESSAGE_EXPIRY,
                        null,
                        null,
                        (MqttTopicImpl) responseTopic,
                        correlation,
                        (MqttUserPropertiesImpl) stamped.properties(),
                        null));
    }

    Flowable<Mqtt5Publish> arrivals() {
        return new MqttGlobalIncomingPublishFlowable(MqttGlobalPublishFilter.ALL, client, false);
    }

    Completable disconnect() {
        return new MqttDisconnectCompletable(client, MqttDisconnect.DEFAULT);
    }
}
