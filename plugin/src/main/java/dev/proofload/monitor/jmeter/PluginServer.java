package dev.proofload.monitor.jmeter;

import com.github.johrstrom.listener.PrometheusServer;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the Prometheus plugin's own server off the run's port. That server (0.6.0) reads its address once for a JVM,
 * only logs a busy port, and closes before the last scrape. A Prometheus listener starts it whatever we do, so it is
 * sent to a spare loopback port, through private fields since it has no other way. For the engine's thread.
 */
final class PluginServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PluginServer.class);

    private final PrometheusServer plugin = PrometheusServer.getInstance();
    private final Map<String, Object> before = new HashMap<>();

    static PluginServer moveAside() {
        PluginServer moved = new PluginServer();
        try {
            moved.set("ip", "127.0.0.1");
            moved.set("port", 0);
            moved.restartIfStarted();
        } catch (IllegalAccessException | IllegalArgumentException | IOException e) {
            LOG.warn("This version of jmeter-prometheus-plugin may take the metrics port for itself", e);
        }
        return moved;
    }

    @Override
    public void close() throws IOException {
        try {
            for (Map.Entry<String, Object> field : before.entrySet()) {
                FieldUtils.writeField(plugin, field.getKey(), field.getValue(), true);
            }
        } catch (IllegalAccessException e) {
            throw new IOException(e);
        }
    }

    private void set(String field, Object value) throws IllegalAccessException {
        before.put(field, FieldUtils.readField(plugin, field, true));
        FieldUtils.writeField(plugin, field, value, true);
    }

    private void restartIfStarted() throws IllegalAccessException, IOException {
        if (FieldUtils.readField(plugin, "server", true) instanceof HttpServer server) {
            if (!(server.getExecutor() instanceof ExecutorService threads)) {
                // A bind that failed leaves a server on which every later start throws.
                FieldUtils.writeField(plugin, "server", null, true);
            } else if (!threads.isShutdown()) {
                plugin.start();
            }
        }
    }
}
