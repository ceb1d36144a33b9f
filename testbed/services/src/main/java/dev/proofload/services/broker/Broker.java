package dev.proofload.services.broker;

import dev.proofload.services.Options;
import dev.proofload.services.web.WebService;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ActiveMQServers;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerMessagePlugin;
import org.apache.activemq.artemis.core.settings.impl.AddressFullMessagePolicy;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.activemq.artemis.core.transaction.Transaction;

/** An MQTT 3.1.1 and 5 broker on loopback, for TCP and WebSocket on one port: Apache Artemis, in memory. */
public final class Broker {
    /** Past this it drops messages, as an overloaded broker does, and never runs out of memory. */
    private static final long MOST_QUEUED_BYTES = 128 << 20;

    private Broker() {}

    public static void start(Options options) throws Exception {
        listen(options.number("port", 1883), options.number("dropEvery", 0));
        new WebService().listen(options.number("http", 8183), 1);
    }

    /** Returns once it accepts clients. With {@code dropEvery} above 0, it acknowledges and drops each n-th message. */
    public static void listen(int port, int dropEvery) throws Exception {
        Configuration configuration = new ConfigurationImpl()
                .setPersistenceEnabled(false)
                .setSecurityEnabled(false)
                .setJMXManagementEnabled(false)
                .setThreadPoolMaxSize(WebService.FEW_WORKERS)
                .setGlobalMaxSize(MOST_QUEUED_BYTES)
                .addAddressSetting(
                        "#", new AddressSettings().setAddressFullMessagePolicy(AddressFullMessagePolicy.DROP))
                .addAcceptorConfiguration(
                        "mqtt",
                        "tcp://127.0.0.1:" + port
                                + "?protocols=MQTT;backlog=4096;remotingThreads=2;tcpReceiveBufferSize=32768");
        if (dropEvery > 0) {
            configuration.registerBrokerPlugin(new Dropper(dropEvery));
        }
        ActiveMQServer server = ActiveMQServers.newActiveMQServer(configuration, false);
        server.start();
        if (!server.isActive()
                || !server.getRemotingService().getAcceptor("mqtt").isStarted()) {
            throw new IllegalStateException("the broker cannot listen on port " + port);
        }
    }

    /** Makes a message expire before it can be delivered. Any of the broker's threads may call it. */
    private static final class Dropper implements ActiveMQServerMessagePlugin {
        private final AtomicLong seen = new AtomicLong();
        private final int every;

        Dropper(int every) {
            this.every = every;
        }

        @Override
        public void beforeSend(
                ServerSession session, Transaction transaction, Message message, boolean direct, boolean noQueue) {
            if (!message.getAddress().startsWith("$") && seen.incrementAndGet() % every == 0) {
                message.setExpiration(1);
            }
        }
    }
}
