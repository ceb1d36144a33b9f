package dev.proofload.system.monitor;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.proofload.process.Home;
import dev.proofload.system.harness.Product;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The shipped dashboards. */
final class Dashboards {
    static final Path FOLDER = Product.HOME.root().resolve("grafana-dashboards");

    private Dashboards() {}

    static List<Path> files() {
        return Home.filesIn(FOLDER, ".json");
    }

    static JsonNode read(String name) throws IOException {
        return new ObjectMapper().readTree(FOLDER.resolve(name + ".json").toFile());
    }

    /** Each query of a panel or a variable, as Grafana would send it for these runs and all labels. */
    static List<String> queries(JsonNode dashboard, String runs) {
        Stream<String> variables = dashboard.at("/templating/list").findValuesAsText("query").stream()
                .filter(query -> query.startsWith("label_values"))
                .map(query -> query.replaceFirst(
                        "label_values\\((.*), (\\w+)\\)", "count by ($2) ($1) unless on ($2) vector(1)"));
        return Stream.concat(variables, dashboard.path("panels").findValuesAsText("expr").stream())
                .map(query -> query.replace("$run", runs)
                        .replace("$label", ".*")
                        .replace("$target", ".*")
                        .replace("$__rate_interval", "8s")
                        .replace("$__range", "15m"))
                .toList();
    }
}
