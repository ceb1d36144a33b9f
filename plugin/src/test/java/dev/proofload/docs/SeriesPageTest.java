package dev.proofload.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/**
 * Holds the list of Prometheus series against the names in the source, which include those that only a fault brings
 * out. MixedRunsTest holds a real endpoint's page against it, endings and all.
 */
class SeriesPageTest {
    private static final String FEATURE =
            "(?:http|websocket|sse|mqtt|fleet|grpc|vaadin|participant|rate|spike|faults|steps|breakpoint|generator)";

    @Test
    void theListedSeriesAreTheMeasuresInTheCode() throws IOException {
        List<String> measures = new ArrayList<>(
                Texts.findInSources("", "(?:String [A-Z_]+ =|gauge\\() ?\"(" + FEATURE + "\\.[\\w.]+)\""));
        Texts.findInSources("class AtomicitySection", "= PREFIX \\+ \"([\\w.]+)\";")
                .forEach(name -> measures.add("atomicity." + name));
        Texts.findInSources("class Names|enum Resource", "(?:String [A-Z_]+ = |[A-Z]\\()\"(\\w+)\"")
                .forEach(name -> measures.add("resources." + name));
        measures.addAll(Texts.findInSources("Families families", "families\\.\\w+\\(\\s*\"(\\w+)\""));
        measures.add("invariants.");
        // Its stories are text, which Prometheus cannot hold.
        measures.remove("atomicity.story.");
        // That is a file.
        measures.remove("faults.log");
        List<String> stems = measures.stream().map(SeriesPageTest::stem).toList();
        List<String> listed = Texts.namesInTable(Texts.page("metrics"), "## In Prometheus");

        assertThat(stems)
                .hasSizeGreaterThan(80)
                .allMatch(stem -> listed.stream().anyMatch(series -> isOf(stem, series)));
        assertThat(listed)
                .filteredOn(series -> !series.matches(
                        "(response|transaction|background|warm_up_NAME)_seconds|atomicity_.*_total|mqtt_.*_qos.*"))
                .allMatch(series -> stems.stream().anyMatch(stem -> isOf(stem, series)));
    }

    private static String stem(String measure) {
        return measure.replaceAll("([a-z0-9])([A-Z])", "$1_$2")
                .replace('.', '_')
                .toLowerCase(Locale.ROOT)
                .replaceFirst("_(millis|micros)$", "");
    }

    private static boolean isOf(String stem, String series) {
        return stem.endsWith("_") ? series.startsWith(stem) : series.matches(stem + "(_seconds|_bytes)?(_total)?");
    }
}
