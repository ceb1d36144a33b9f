package dev.proofload.monitor.resources;

import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Reads resources from the series of Micrometer, Prometheus's Java and Go clients, and node_exporter. Each method gives
 * NaN for what the endpoint does not tell.
 */
final class ExporterSeries {
    /** Their traffic is counted again on a real device, or never leaves the machine. */
    private static final Pattern VIRTUAL_DEVICE = Pattern.compile("lo|(loop|ram|dm-|md|veth|docker|br-|bond).*");

    private static final String NODE_CPU = "node_cpu_seconds_total";
    /** Go's way to say that no memory limit is set is the largest long. */
    private static final double NO_LIMIT = 1e18;

    private ExporterSeries() {}

    /** Such an endpoint speaks of something else, and its Go, JVM and process series are only its own. */
    static boolean isExporter(MetricsPage page) {
        return isMachine(page)
                || page.names().stream()
                        .filter(name -> name.endsWith("exporter_build_info"))
                        .anyMatch(name -> page.samples(name).anyMatch(build -> !isAgent(name, build)));
    }

    /** The JMX exporter runs inside the target's JVM, unless it says that it is a server of its own. */
    private static boolean isAgent(String name, MetricsPage.Sample build) {
        return name.startsWith("jmx_") && !StringUtils.endsWithAny(build.label("name"), "standalone", "httpserver");
    }

    /** Without what an exporter tells of itself. */
    static ScrapePair ofTarget(ScrapePair change) {
        return isExporter(change.now())
                ? new ScrapePair(change.before().only("node_"), change.now().only("node_"), change.seconds())
                : change;
    }

    private static boolean isMachine(MetricsPage page) {
        return page.has(NODE_CPU);
    }

    static double processors(MetricsPage page) {
        return isMachine(page)
                ? (double) page.samples(NODE_CPU)
                        .filter(cpu -> cpu.label("mode").equals("idle"))
                        .count()
                : page.sum("system_cpu_count", "jvm_runtime_available_processors", "go_sched_gomaxprocs_threads");
    }

    /** Of all processors; of one, where the endpoint does not say how many there are. */
    static double cpuPercent(ScrapePair change) {
        if (isMachine(change.now())) {
            double busy = change.increase(page -> page.sum(cpu -> !isIdle(cpu), NODE_CPU));
            return 100 * busy / change.increase(page -> page.sum(NODE_CPU));
        }
        double cores = change.perSecond(page ->
                MetricsPage.either(page.sum("process_cpu_seconds_total"), page.sum("process_cpu_time_ns_total") / 1e9));
        return 100
                * MetricsPage.either(
                        cores / MetricsPage.either(processors(change.now()), 1),
                        change.now().sum("process_cpu_usage"));
    }

    static double heapUsed(MetricsPage page) {
        return MetricsPage.either(
                page.sum(ExporterSeries::isHeap, "jvm_memory_used_bytes", "jvm_memory_bytes_used"),
                page.sum("go_memstats_heap_alloc_bytes"));
    }

    static double heapMax(MetricsPage page) {
        // Each generation of ZGC gives the whole heap as its maximum.
        return MetricsPage.either(
                page.sum(
                        pool -> isHeap(pool)
                                && pool.value() > 0
                                && !pool.labels().containsValue("ZGC Young Generation"),
                        "jvm_memory_max_bytes",
                        "jvm_memory_bytes_max"),
                page.sum(limit -> limit.value() < NO_LIMIT, "go_gc_gomemlimit_bytes"));
    }

    static double gcSeconds(MetricsPage page) {
        return pauses(page, "_sum");
    }

    static double collections(MetricsPage page) {
        return pauses(page, "_count");
    }

    static double memoryUsed(MetricsPage page) {
        return MetricsPage.either(
                page.sum("node_memory_MemTotal_bytes") - page.sum("node_memory_MemAvailable_bytes"),
                page.sum("process_resident_memory_bytes"));
    }

    static double devices(MetricsPage page, String... names) {
        return page.sum(ExporterSeries::isReal, names);
    }

    static double busiestDiskPercent(ScrapePair change) {
        String busy = "node_disk_io_time_seconds_total";
        return 100
                * most(
                        change.now().samples(busy).filter(ExporterSeries::isReal),
                        disk -> change.perSecond(page -> like(disk, page, busy)));
    }

    static double poolUsed(MetricsPage page) {
        return page.sum(usedConnections());
    }

    static double fullestPoolPercent(MetricsPage page) {
        return 100
                * most(
                        page.samples(usedConnections()),
                        pool -> pool.value()
                                / like(
                                        pool,
                                        page,
                                        "hikaricp_connections_max",
                                        "jdbc_connections_max",
                                        "go_sql_max_open_connections"));
    }

    private static String[] usedConnections() {
        return new String[] {"hikaricp_connections_active", "jdbc_connections_active", "go_sql_in_use_connections"};
    }

    /** Micrometer has no pause series until the first pause. */
    private static double pauses(MetricsPage page, String part) {
        return MetricsPage.either(
                page.sum(
                        collector -> !StringUtils.containsAny(collector.label("gc"), "Cycles", "Concurrent"),
                        "jvm_gc_pause_seconds" + part,
                        "jvm_gc_collection_seconds" + part,
                        "go_gc_duration_seconds" + part),
                page.has("jvm_gc_live_data_size_bytes") ? 0 : Double.NaN);
    }

    private static double like(MetricsPage.Sample model, MetricsPage page, String... names) {
        return page.sum(other -> other.labels().equals(model.labels()), names);
    }

    private static double most(Stream<MetricsPage.Sample> samples, ToDoubleFunction<MetricsPage.Sample> figure) {
        return samples.mapToDouble(figure)
                .filter(value -> Double.isFinite(value) && value >= 0)
                .max()
                .orElse(Double.NaN);
    }

    private static boolean isHeap(MetricsPage.Sample pool) {
        return pool.label("area").equals("heap");
    }

    private static boolean isIdle(MetricsPage.Sample cpu) {
        return StringUtils.equalsAny(cpu.label("mode"), "idle", "iowait");
    }

    private static boolean isReal(MetricsPage.Sample sample) {
        return !VIRTUAL_DEVICE.matcher(sample.label("device")).matches();
    }
}
