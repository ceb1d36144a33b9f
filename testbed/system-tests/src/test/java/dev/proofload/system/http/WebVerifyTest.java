package dev.proofload.system.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.WebServer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("release")
class WebVerifyTest {
    private static final String HAR = """
            {"log": {"entries": [{"startedDateTime": "2024-01-01T00:00:00Z", "request": {"method": "GET", "url": "%s"},
              "response": {"status": 200, "content": {"mimeType": "application/json", "text": "%s"}}}]}}
            """;

    @Test
    void theFirstStepThatDiffersIsNamed() throws Exception {
        Path folder = Product.scratch("web-verify");
        try (WebServer server = new WebServer()) {
            String url = server.page("/me", 200, exchange -> {
                exchange.getResponseHeaders().add("Content-Type", "application/json");
                return "{\"name\": \"Bob\"}";
            });
            Files.writeString(folder.resolve("same.har"), HAR.formatted(url, "{\\\"name\\\": \\\"Ann\\\"}"));
            Files.writeString(folder.resolve("other.har"), HAR.formatted(url, "{\\\"name\\\": 7}"));

            Finished convert = Product.proofload(
                            "convert", "same.har", "other.har", "--weights", "3,1", "--verify", "-o", "mix.yaml")
                    .in(folder)
                    .run();

            assertThat(convert.assertExit(1).console())
                    .contains(
                            "same.har: The replay matches",
                            "\"other - GET /me\" (entry 1)",
                            "$.name is of the type string");
            assertThat(server.requests()).isEqualTo(2);
        }
        assertThat(Files.readString(folder.resolve("mix.yaml"))).contains("weight: 3");
    }
}
