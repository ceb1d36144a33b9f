package dev.proofload.expect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proofload.settings.BadInputException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaCheckTest {
    @TempDir
    Path folder;

    @Test
    void aFailureNamesThePlaceAndTheValue() {
        String schema =
                "{\"required\": [\"id\"], \"properties\": {\"n\": {\"type\": \"integer\", \"maximum\": 9007199254740992}}}";

        assertThat(check(schema, "{\"id\": 1, \"n\": 2.0}")).isEmpty();
        assertThat(check(schema, "{\"n\": 9007199254740993}"))
                .contains("$.n: must have a maximum value of 9007199254740992, found 9007199254740993", "'id'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    3.0.3 | {"type": "number", "nullable": true, "minimum": 0, "exclusiveMinimum": true}
                    3.1.0 | {"type": ["number", "null"], "exclusiveMinimum": 0}
                    """)
    void anOpenApiFileIsReadInItsOwnDialect(String version, String price) throws IOException {
        Path api = Files.createDirectory(folder.resolve("my api é"));
        Files.writeString(api.resolve("price.json"), price);
        Files.writeString(api.resolve("api.json"), """
                \uFEFF{"openapi": "%s", "paths": {"/a/{id}": {"200": {"$ref": "#/components/schemas/Item"}}},
                 "components": {"schemas": {"Item": {"type": "object", "properties": {
                   "price": {"$ref": "price.json"}, "parts": {"type": "array", "items": {"$ref": "#/components/schemas/Item"}}}}}}}""".formatted(version));
        String source = "my api é/api.json#/paths/~1a~1{id}/200";

        assertThat(check(source, "{\"price\": null, \"parts\": [{\"price\": 1}]}"))
                .isEmpty();
        assertThat(check(source, "{\"parts\": [{\"price\": 0}]}")).contains("$.parts[0].price: ");
        assertThat(new SchemaCheck(source, folder).files())
                .containsExactlyInAnyOrder(api.resolve("api.json"), api.resolve("price.json"));
    }

    @Test
    void aFileMayBeYaml() throws IOException {
        Files.writeString(folder.resolve("api.yaml"), "openapi: 3.0.0\nreplies:\n  200:\n    enum: [no, 1]\n");

        assertThat(check("api.yaml#/replies/200", "\"no\"") + check("api.yaml#/replies/200", "1"))
                .isEmpty();
        assertThat(check("api.yaml#/replies/200", "false")).contains("found false");
    }

    @Test
    void nothingIsFetchedFromTheNetwork() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String address = "http://127.0.0.1:" + server.getLocalPort() + "/s.json";
            for (String source : List.of(
                    address, "{\"items\": {\"$ref\": \"" + address + "\"}}", "{\"$schema\": \"" + address + "\"}")) {
                assertThatThrownBy(() -> new SchemaCheck(source, folder), source)
                        .isInstanceOf(BadInputException.class)
                        .hasMessageContaining("which is not fetched");
            }
            server.setSoTimeout(1);
            assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    nope.json                    | nope.json is missing
                    {"$ref": "#/$defs/nope"}     | cannot be used
                    {"$ref": "#"}                | refers to itself
                    {"pattern": "(.*a){12}x"}    | was given up
                    """)
    void aSchemaThatCannotBeUsedIsThePlansFault(String source, String message) {
        assertThatThrownBy(() -> check(source, '"' + "a".repeat(200) + '"'))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    private String check(String source, String body) {
        return new FakeExchange(body).check(List.of(new SchemaCheck(source, folder)));
    }
}
