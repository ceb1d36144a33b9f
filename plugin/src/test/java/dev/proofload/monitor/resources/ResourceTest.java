package dev.proofload.monitor.resources;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResourceTest {
    @Test
    void micrometersSeriesGiveAProcessesShareOfItsMachineAndItsFullestPool() {
        String page = """
                process_cpu_time_ns_total %d.0E9
                system_cpu_count 4
                system_cpu_usage 0.9
                jvm_memory_used_bytes{area="heap",id="G1 Eden Space"} 100
                jvm_memory_used_bytes{area="heap",id="G1 Old Gen"} 200
                jvm_memory_used_bytes{area="nonheap",id="Metaspace"} 999
                jvm_memory_max_bytes{area="heap",id="G1 Eden Space"} -1
                jvm_memory_max_bytes{area="heap",id="G1 Old Gen"} 1000
                jvm_gc_live_data_size_bytes 0
                jvm_threads_live_threads 30
                hikaricp_connections_active{pool="a"} 9
                hikaricp_connections_active{pool="b"} 1
                hikaricp_connections_max{pool="a"} 10
                hikaricp_connections_max{pool="b"} 100
                """;

        assertThat(read(page.formatted(1), page.formatted(5) + "jvm_gc_pause_seconds_sum{gc=\"G1\"} 0.5"))
                .containsAllEntriesOf(Map.of(
                        "cpuPercent",
                        50.0,
                        "machineCpuPercent",
                        90.0,
                        "heapUsed",
                        300.0,
                        "heapPercent",
                        30.0,
                        "gcPercent",
                        25.0,
                        "threads",
                        30.0,
                        "poolUsed",
                        10.0,
                        "poolPercent",
                        90.0));
    }

    @Test
    void nodeExporterTellsOfTheMachineAndNotOfItself() {
        String page = """
                node_cpu_seconds_total{cpu="0",mode="idle"} %1$d
                node_cpu_seconds_total{cpu="0",mode="user"} %2$d
                node_memory_MemTotal_bytes 1000
                node_memory_MemAvailable_bytes 250
                node_disk_read_bytes_total{device="sda"} %2$d00
                node_disk_read_bytes_total{device="dm-0"} %2$d00
                node_disk_io_time_seconds_total{device="sda"} %1$d
                node_network_transmit_bytes_total{device="eth0"} %1$d0
                node_network_transmit_bytes_total{device="lo"} %1$d000
                go_memstats_heap_alloc_bytes 5
                go_threads 5
                """;

        assertThat(read(page.formatted(1, 1), page.formatted(2, 4)))
                .isEqualTo(Map.of(
                        "cpuPercent",
                        75.0,
                        "processors",
                        1.0,
                        "memoryUsed",
                        750.0,
                        "memoryPercent",
                        75.0,
                        "diskRead",
                        150.0,
                        "diskPercent",
                        50.0,
                        "networkSent",
                        5.0));
    }

    @Test
    void aGoProgramWithNoMemoryLimitHasNoShareOfOne() {
        String page = """
                process_cpu_seconds_total %d
                go_memstats_heap_alloc_bytes 500
                go_gc_gomemlimit_bytes 9.223372036854776e+18
                go_goroutines 7
                """;

        assertThat(read(page.formatted(1), page.formatted(4)))
                .isEqualTo(Map.of("cpuPercent", 150.0, "heapUsed", 500.0, "goroutines", 7.0));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "postgres_exporter_build_info{version=\"0.11\"}             | false",
                "nginxexporter_build_info                                    | false",
                "node_exporter_build_info                                    | false",
                "jmx_exporter_build_info{name=\"jmx_prometheus_standalone\"} | false",
                "jmx_exporter_build_info{name=\"jmx_prometheus_javaagent\"}  | true",
                "shop_build_info                                             | true"
            })
    void theProcessOfAnExporterIsNotTheTarget(String build, boolean target) {
        String page = build + " 1\n" + """
                process_cpu_seconds_total %1$d
                process_resident_memory_bytes 9
                process_network_receive_bytes_total %1$d
                go_sched_gomaxprocs_threads 2
                go_memstats_heap_alloc_bytes 5
                go_sql_in_use_connections 1
                """;

        assertThat(read(page.formatted(1), page.formatted(2))).hasSize(target ? 6 : 0);
    }

    @Test
    void aCounterThatWentBackIsAGap() {
        assertThat(read("process_cpu_seconds_total 90", "process_cpu_seconds_total 1"))
                .isEmpty();
    }

    private static Map<String, Double> read(String before, String twoSecondsLater) {
        ScrapePair change = new ScrapePair(new MetricsPage(before), new MetricsPage(twoSecondsLater), 2);
        return Resource.readAll(change).entrySet().stream()
                .collect(Collectors.toMap(read -> read.getKey().key, Map.Entry::getValue));
    }

    @Test
    void theGenerationsOfZgcShareOneMaximum() {
        String page = """
                jvm_memory_used_bytes{area="heap",id="ZGC Old Generation"} 90
                jvm_memory_max_bytes{area="heap",id="ZGC Old Generation"} 100
                jvm_memory_max_bytes{area="heap",id="ZGC Young Generation"} 100
                """;

        assertThat(read(page, page)).containsEntry("heapPercent", 90.0);
    }
}
