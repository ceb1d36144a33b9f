package dev.proofload.services;

import com.sun.management.OperatingSystemMXBean;
import dev.proofload.services.web.Reply;
import dev.proofload.services.web.WebService;
import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryUsage;
import java.util.ArrayList;
import java.util.List;

/** Serves a service's own resources on {@code --metrics=PORT}, under the names that Prometheus's Java client uses. */
final class JvmMetrics {
    private JvmMetrics() {}

    static void start(Options options) throws IOException {
        int port = options.number("metrics", 0);
        if (port != 0) {
            new WebService()
                    .on("GET", "/metrics", request -> Reply.text(200, page()))
                    .listen(port, 1);
        }
    }

    private static String page() {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        MemoryUsage heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
        List<String> lines = new ArrayList<>(List.of(
                "process_cpu_seconds_total " + system.getProcessCpuTime() / 1e9,
                "jvm_runtime_available_processors " + system.getAvailableProcessors(),
                "jvm_memory_used_bytes{area=\"heap\"} " + heap.getUsed(),
                "jvm_memory_max_bytes{area=\"heap\"} " + heap.getMax(),
                "jvm_threads_current " + ManagementFactory.getThreadMXBean().getThreadCount()));
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            String labels = "{gc=\"" + collector.getName() + "\"} ";
            lines.add("jvm_gc_collection_seconds_count" + labels + collector.getCollectionCount());
            lines.add("jvm_gc_collection_seconds_sum" + labels + collector.getCollectionTime() / 1e3);
        }
        return String.join("\n", lines) + "\n";
    }
}
