package dev.proofload.system.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.cli.demo.RunningDemo;
import dev.proofload.system.harness.Demos;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.Engine;
import dev.proofload.testing.StrictJson;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;

class NotesExampleTest {
    private static final Path PLAN = Product.CHECKOUT.resolve("examples/notes.yaml");

    @Test
    void tokensOfThreeSecondsAreRenewedWithNo401AndEachWrongAnswerIsFound() throws Exception {
        try (RunningDemo demo = Demos.start("notes", "--wrongEvery=25")) {
            String url = demo.addresses().get(0);

            Engine.Outcome run =
                    Engine.run(PLAN, "url=" + url, "clientSecret=demo-secret", "duration=7", "proofload.smoke=true");

            JsonNode counts = read(url + "/demo/counts");
            assertThat(counts.path("unauthorized").asInt()).isZero();
            assertThat(counts.path("tokens").asInt())
                    .isBetween(3, 6)
                    .isEqualTo(run.label("OAuth2 token").path("count").asInt());
            assertThat(counts.path("created").asInt())
                    .isEqualTo(run.label("Create note").path("count").asInt());
            assertThat(run.total().path("errors").asInt())
                    .as(run.console())
                    .isPositive()
                    .isEqualTo(read(url + "/demo/wrong-answers").asInt())
                    .isEqualTo(run.summary().at("/errorKinds/assertion").asInt());
        }
        assertThat(Files.readAllLines(PLAN)).hasSizeLessThanOrEqualTo(35);
    }

    private static JsonNode read(String url) throws IOException {
        return StrictJson.parse(IOUtils.toString(URI.create(url), StandardCharsets.UTF_8));
    }
}
