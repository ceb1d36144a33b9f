package dev.proofload.system.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.process.Home;
import dev.proofload.system.cli.StockPlan;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.WebServer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JUnitApiTest {
    @Test
    void withNoJMeterOnItsClassPathAProgramRunsAPlanAndReadsItsVerdict() throws IOException {
        String classPath = Stream.of(
                        Home.filesIn(Product.CHECKOUT.resolve("junit/target"), ".jar"),
                        Home.filesIn(Product.HOME.root().getParent(), ".zip"),
                        Home.filesIn(Product.HOME.root().resolve("lib"), ".jar").stream()
                                .filter(jar -> jar.getFileName().toString().startsWith("jackson-"))
                                .toList())
                .flatMap(List::stream)
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
        String program = new File("src/test/resources/junit/UserOfTheApi.java").getAbsolutePath();

        Path folder = Product.scratch("yaml");
        Path yaml = Files.writeString(folder.resolve("pear.yaml"), """
                proofload: 1
                parameters: {url: "http://127.0.0.1:1"}
                load: {threadCount: 1, loops: 1}
                steps:
                  - name: Get pear
                    get: ${url}
                """);
        Path results = folder.resolve("results");
        try (WebServer server = new WebServer()) {
            String console = new Command(Home.java(), "-XX:TieredStopAtLevel=1", "-cp", classPath, program)
                    .with(StockPlan.with().toString(), server.slowPage("/", 0), yaml.toString(), results.toString())
                    .run()
                    .assertExit(0)
                    .console();

            assertThat(console)
                    .contains("refused: true", "result: FAIL 10 limit-broken", "yaml: PASS 1")
                    .contains("0 of 10 samples failed.");
            assertThat(results).isDirectoryRecursivelyContaining("glob:**/summary.json");
            assertThat(server.requests()).isEqualTo(11);
        }
    }
}
