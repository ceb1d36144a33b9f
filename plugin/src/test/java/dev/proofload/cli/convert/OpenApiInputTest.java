package dev.proofload.cli.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.settings.BadInputException;
import dev.proofload.testing.Engine;
import dev.proofload.testing.WebServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class OpenApiInputTest {
    private static final String HEAD = "openapi: 3.1.0\npaths:\n";

    private final List<String> seen = new CopyOnWriteArrayList<>();
    private final WebServer server;
    private final String url;
    private volatile String note = "{\"id\": 7, \"title\": null}";
    private int status;

    @TempDir
    Path folder;

    OpenApiInputTest() throws IOException {
        server = new WebServer();
        url = StringUtils.chop(server.page(
                "/",
                exchange -> switch (exchange.getRequestMethod()) {
                    case "POST", "PUT" -> 201;
                    case "DELETE" -> 204;
                    default -> 200;
                },
                exchange -> {
                    String path = exchange.getRequestURI().getPath();
                    String body = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
                    String headers = Stream.of("X-Key", "X-Size", "Authorization")
                            .map(exchange.getRequestHeaders()::getFirst)
                            .filter(Objects::nonNull)
                            .collect(Collectors.joining(" "));
                    seen.add(StringUtils.normalizeSpace(
                            exchange.getRequestMethod() + " " + exchange.getRequestURI() + " " + headers + " " + body));
                    exchange.getResponseHeaders().add("Location", "/v1/notes/7/tags/t9");
                    if (path.equals("/note.json")) {
                        return "{\"type\": \"object\", \"required\": [\"id\"]}";
                    }
                    if (path.equals("/token")) {
                        return "{\"access_token\": \"granted\", \"token_type\": \"bearer\", \"expires_in\": 600}";
                    }
                    boolean lists = exchange.getRequestMethod().equals("GET") && path.endsWith("/notes");
                    return exchange.getRequestMethod().equals("DELETE")
                            ? ""
                            : lists ? "{\"items\": [{\"id\": 3, \"title\": \"a\"}]}" : note;
                }));
    }

    @AfterEach
    void close() {
        server.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"plans/plan.yaml", "plan.jmx"})
    void createsThenReadsThenDeletesWithTheNewIds(String plan) throws Exception {
        Path scan = Files.writeString(folder.resolve("scan.txt"), "scanned");

        assertThat(convert(notes(), plan, "--changes")).contains("with 7 steps", "-Jurl=...", "-JkeySecret=...");
        run(plan, "keySecret=k", "password=opensesame", "uploadScanPath=" + scan)
                .assertExit(0);

        assertThat(seen).hasSize(7);
        assertThat(seen.get(3)).startsWith("POST /v1/files k").contains("scanned", "name=\"note_id\" 7");
        assertThat(seen)
                .containsSubsequence(
                        "POST /v1/notes k {\"title\":\"a \\\"${b}\\\"\",\"code\":\"10\",\"password\":\"opensesame\"}",
                        "GET /v1/notes/7 k",
                        "POST /v1/notes/7/tags k word=AA-111",
                        "GET /v1/notes?q=%24%7Bq%7D%20%26%20%5C%24%7Br%7D k 11",
                        "DELETE /v1/notes/7/tags/t9 k",
                        "DELETE /v1/notes/7 k");
        assertThat(Files.readString(folder.resolve(plan)))
                .doesNotContain("hunter2", "${__log")
                .contains("my api.yaml#/components/schemas/Note");
    }

    @Test
    void onlyReadsUnlessAskedAndFailsAReplyThatBreaksItsSchema() throws Exception {
        assertThat(convert(notes(), "plan.yaml"))
                .contains("with 2 steps", "Left out 5 operations that would change data");

        run("plan.yaml", "keySecret=k").assertExit(0);
        assertThat(seen).hasSize(2).last().isEqualTo("GET /v1/notes/3 k");

        note = "{\"id\": \"three\", \"title\": null}";
        assertThat(run("plan.yaml", "keySecret=k").assertExit(1).console()).contains("breaks the schema");
    }

    @Test
    void filtersByTagAndPath() throws Exception {
        assertThat(convert(notes(), "a.yaml", "--tag", "notes", "--changes"))
                .contains("with 2 steps", "Left out 5 operations with other");
        assertThat(convert(notes(), "b.yaml", "--path", "/notes/{n}/tags", "--changes"))
                .contains("with 2 steps", "-JnoteId=");
        assertThat(convert(notes(), "c.yaml", "--tag", "Note")).contains("no operation has --tag Note", "Notes");
        assertThat(convert(notes(), "c.yaml", "--path", "/files")).contains("every operation changes data");
        assertThat(convert(notes(), "my api.yaml", "--force")).contains("names the OpenAPI file itself");
    }

    @Test
    void followsLinksAndChoosesTheIdOfWhatAPutCreates() throws Exception {
        note = "{\"ref\": {\"no\": \"r 1\"}}";
        convert(file("api.yaml", HEAD + """
                  /receipts/{code}:
                    get: {operationId: receipt, responses: {200: {}}}
                  /boxes/{boxId}:
                    delete: {responses: {204: {}}}
                    put:
                      responses:
                        201: {links: {next: {operationId: receipt, parameters: {code: "$response.body#/ref/no"}}}}
                """), "plan.yaml", "--changes");

        run("plan.yaml").assertExit(0);

        assertThat(seen.get(0)).matches("PUT /boxes/a\\w{15}");
        assertThat(seen)
                .containsExactly(seen.get(0), "GET /receipts/r%201", seen.get(0).replace("PUT", "DELETE"));
    }

    @Test
    void aRecordMayBeCreatedUnderItsOwner() throws Exception {
        String api = HEAD + """
                  /notes/{id}: {delete: {}}
                  /users/{id}/notes:
                    post: {responses: {201: {content: {application/json: {schema: {properties: {id: {}}}}}}}}
                """;

        assertThat(convert(file("api.yaml", api), "plan.yaml", "--changes"))
                .contains("-JuserId=")
                .doesNotContain("-Jnote");
        assertThat(Files.readString(folder.resolve("plan.yaml")))
                .containsSubsequence("noteId: $.id", "delete: /notes/${noteId}");
    }

    @Test
    void neverDeletesARecordThatItOnlyFoundInAList() throws Exception {
        String api = Files.readString(notes()).replace("    post:", "    patch:");

        assertThat(convert(file("api.yaml", api), "plan.yaml", "--changes")).contains("-JnoteIdToDelete=");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{type: http, scheme: bearer} | token=abcdefgh | Bearer abcdefgh",
                "{type: http, scheme: Basic} | username=ann password=pw | Basic YW5uOnB3",
                "{type: apiKey, in: query, name: k} | loginSecret=abcdefgh | ?k=abcdefgh",
                "{type: oauth2, flows: {clientCredentials: {tokenUrl: /token}}} | clientId=c clientSecret=abcdefgh | Bearer granted",
                "{type: oauth2, flows: {password: {tokenUrl: token}}} | username=ann password=pw | Bearer granted"
            })
    void logsInWithParameters(String scheme, String given, String sent) throws Exception {
        convert(
                file(
                        "api.yaml",
                        HEAD + "  /me: {get: {security: [login: []]}}\ncomponents: {securitySchemes: {login: " + scheme
                                + "}}"),
                "plan.yaml");

        run("plan.yaml", given.split(" ", -1)).assertExit(0);

        assertThat(seen).last().asString().startsWith("GET /me").endsWith(sent);
    }

    @Test
    void aLongListOfServersSaysThatItIsCut() throws Exception {
        String servers = "{url: 'http://127.0.0.1:1'}, ".repeat(9);
        convert(file("api.yaml", HEAD + "  /me: {get: {}}\nservers: [" + servers + "]"), "plan.yaml");

        assertThat(Files.readString(folder.resolve("plan.yaml"))).contains("and 3 more");
    }

    @Test
    void aServersVariablesBecomeParametersAndItsLoginIsDropped() throws Exception {
        convert(
                file(
                        "api.yaml",
                        HEAD
                                + "  /me: {get: {}}\nservers: [{url: 'http://ann:hunter2@127.0.0.1:{port}/{v}/', variables: {v: {default: v2}}}]"),
                "plan.yaml");

        Engine.run(
                        folder.resolve("plan.yaml"),
                        "proofload.smoke=true",
                        "loops=1",
                        "urlPort=" + URI.create(url).getPort())
                .assertExit(0);

        assertThat(seen).containsExactly("GET /v2/me");
        assertThat(Files.readString(folder.resolve("plan.yaml"))).doesNotContain("hunter2");
    }

    @Test
    void readsOtherFilesAndFetchesOnlyWhenAsked() throws Exception {
        Files.createDirectory(folder.resolve("parts"));
        file(
                "parts/me.yaml",
                "get: {responses: {200: {content: {application/json: {schema: {$ref: '" + url + "/note.json'}}}}}}");
        Path api = file(
                "api.json", "\uFEFF{\"paths\": {\"/me\": {\"$ref\": \"parts/me.yaml\"}},\r\n\"openapi\": \"3.0.0\"}");

        assertThat(convert(api, "offline.yaml")).contains("body is not checked", "not fetched");
        assertThat(server.requests()).isZero();

        assertThat(convert(api, "plan.yaml", "--fetch-refs")).contains("plan.schemas.json");
        run("plan.yaml").assertExit(0);
        note = "{}";
        run("plan.yaml").assertExit(1);
        assertThat(seen).containsExactly("GET /note.json", "GET /me", "GET /me");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "swagger: \"2.0\" | this is Swagger 2.0",
                "openapi: 4.0.0 | only OpenAPI 3.0 and 3.1",
                "openapi: 3.0.0 | no operation under",
                "openapi: 3.0.0~paths: [ | line 2",
                "{\"openapi\": \"3.0.0\", | not JSON",
                "openapi: 3.0.0~paths: &a {x: [*a]} | nested more than",
                "openapi: 3.0.0~paths: {/a: {$ref: gone.yaml}} | gone.yaml cannot be read",
                "openapi: 3.0.0~paths: {/a: {$ref: \"#/paths/%2Fa\"}} | leads back to itself"
            })
    void badInputSaysWhy(String text, String why) throws Exception {
        assertThat(convert(file("api.yaml", text.replace('~', '\n')), "plan.yaml"))
                .contains("api.yaml: ", why);
        assertThat(status).isEqualTo(2);
        assertThat(folder.resolve("plan.yaml")).doesNotExist();
    }

    private Path notes() throws IOException {
        return file("my api.yaml", Files.readString(Path.of("src/test/resources/openapi/notes.yaml")));
    }

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    /** What the command prints, or its complaint. */
    private String convert(Path api, String plan, String... options) {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream usual = System.out;
        System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
        try {
            status = new CommandLine(new ConvertCommand())
                    .setExecutionExceptionHandler((problem, command, parsed) -> {
                        assertThat(problem).isInstanceOf(BadInputException.class);
                        System.out.println(problem.getMessage());
                        return 2;
                    })
                    .execute(ArrayUtils.addAll(
                            options, api.toString(), "-o", folder.resolve(plan).toString()));
        } finally {
            System.setOut(usual);
        }
        return printed.toString(StandardCharsets.UTF_8);
    }

    private Engine.Outcome run(String plan, String... given) throws Exception {
        return Engine.run(
                folder.resolve(plan), ArrayUtils.addAll(given, "url=" + url, "loops=1", "proofload.smoke=true"));
    }
}
