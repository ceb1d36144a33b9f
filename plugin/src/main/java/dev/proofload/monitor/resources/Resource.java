package dev.proofload.monitor.resources;

import dev.proofload.results.Metric;
import dev.proofload.results.Metric.Unit;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What is read from a monitored endpoint, with its name in the summary, in a table and in a limit. */
enum Resource {
    CPU("cpuPercent", "CPU", Unit.PERCENT, "cpu"),
    MACHINE_CPU("machineCpuPercent", "Machine's CPU", Unit.PERCENT, ""),
    PROCESSORS("processors", "Processors", Unit.COUNT, ""),
    HEAP_USED("heapUsed", "Heap used", Unit.BYTES, "heap"),
    HEAP_MAX("heapMax", "Largest heap", Unit.BYTES, ""),
    HEAP("heapPercent", "Heap", Unit.PERCENT, "heap"),
    HEAP_AFTER_GC("heapAfterGc", "Heap after a collection", Unit.BYTES, ""),
    GC("gcPercent", "Time in GC pauses", Unit.PERCENT, "gc"),
    THREADS("threads", "Threads", Unit.COUNT, "threads"),
    GOROUTINES("goroutines", "Goroutines", Unit.COUNT, "goroutines"),
    MEMORY_USED("memoryUsed", "Memory used", Unit.BYTES, "memory"),
    MEMORY("memoryPercent", "Memory", Unit.PERCENT, "memory"),
    DISK_READ("diskRead", "Disk read a second", Unit.BYTES, ""),
    DISK_WRITTEN("diskWritten", "Disk written a second", Unit.BYTES, ""),
    DISK("diskPercent", "Busiest disk", Unit.PERCENT, "disk"),
    NETWORK_RECEIVED("networkReceived", "Network received a second", Unit.BYTES, ""),
    NETWORK_SENT("networkSent", "Network sent a second", Unit.BYTES, ""),
    POOL_USED("poolUsed", "Connections in use", Unit.COUNT, "pool"),
    POOL("poolPercent", "Connection pool", Unit.PERCENT, "pool"),
    POOL_WAITING("poolWaiting", "Waiting for a connection", Unit.COUNT, "");

    final String key;
    final String title;
    final Unit unit;
    private final String limit;

    Resource(String key, String title, Unit unit, String limit) {
        this.key = key;
        this.title = title;
        this.unit = unit;
        this.limit = limit;
    }

    Optional<Metric> metric() {
        return limit.isEmpty() ? Optional.empty() : Optional.of(new Metric(limit, unit));
    }

    String measure(String target) {
        return Names.of(key + (unit == Unit.BYTES ? "Bytes" : ""), target);
    }

    /** Those that the endpoint tells of its target. */
    static Map<Resource, Double> readAll(ScrapePair change) {
        ScrapePair ofTarget = ExporterSeries.ofTarget(change);
        Map<Resource, Double> read = new EnumMap<>(Resource.class);
        Stream.of(values()).forEach(resource -> read.put(resource, resource.read(ofTarget)));
        read.values().removeIf(value -> !Double.isFinite(value));
        return read;
    }

    /** NaN when the endpoint does not tell. */
    private double read(ScrapePair change) {
        MetricsPage now = change.now();
        return switch (this) {
            case CPU -> ExporterSeries.cpuPercent(change);
            case MACHINE_CPU -> 100 * now.sum(usage -> usage.value() >= 0, "system_cpu_usage");
            case PROCESSORS -> ExporterSeries.processors(now);
            case HEAP_USED -> ExporterSeries.heapUsed(now);
            case HEAP_MAX -> ExporterSeries.heapMax(now);
            case HEAP -> 100 * ExporterSeries.heapUsed(now) / ExporterSeries.heapMax(now);
            case HEAP_AFTER_GC ->
                change.increase(ExporterSeries::collections) > 0 ? ExporterSeries.heapUsed(now) : Double.NaN;
            case GC -> 100 * change.perSecond(ExporterSeries::gcSeconds);
            case THREADS -> now.sum("jvm_threads_live_threads", "jvm_threads_current", "go_threads");
            case GOROUTINES -> now.sum("go_goroutines");
            case MEMORY_USED -> ExporterSeries.memoryUsed(now);
            case MEMORY -> 100 * ExporterSeries.memoryUsed(now) / now.sum("node_memory_MemTotal_bytes");
            case DISK_READ -> traffic(change, "node_disk_read_bytes_total");
            case DISK_WRITTEN -> traffic(change, "node_disk_written_bytes_total");
            case DISK -> ExporterSeries.busiestDiskPercent(change);
            case NETWORK_RECEIVED ->
                traffic(change, "node_network_receive_bytes_total", "process_network_receive_bytes_total");
            case NETWORK_SENT ->
                traffic(change, "node_network_transmit_bytes_total", "process_network_transmit_bytes_total");
            case POOL_USED -> ExporterSeries.poolUsed(now);
            case POOL -> ExporterSeries.fullestPoolPercent(now);
            case POOL_WAITING -> now.sum("hikaricp_connections_pending");
        };
    }

    private static double traffic(ScrapePair change, String... counters) {
        return change.perSecond(page -> ExporterSeries.devices(page, counters));
    }
}
