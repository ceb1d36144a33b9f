package dev.proofload.system.http;

import static dev.proofload.testing.Plans.element;
import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.users;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.http.jmeter.HttpDefaults;
import dev.proofload.load.jmeter.HttpRequestSampler;
import dev.proofload.settings.template.JsonTemplate;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Forked;
import dev.proofload.system.harness.Product;
import dev.proofload.system.harness.Programs;
import dev.proofload.testing.Engine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.config.Arguments;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What Python's parsers make of each kind of body must be what the plan meant. */
class BodiesAgainstPythonTest {
    private static final Path SCRIPT =
            Product.CHECKOUT.resolve("testbed/system-tests/src/test/resources/http/parse.py");
    private static final String AWKWARD = "\"a\" \\ /?&=#+% ${x}\r\n--é😀";

    @TempDir
    Path folder;

    @Test
    void aVariableAndAFileArriveUnchanged() throws Exception {
        byte[] content = new byte[300_000];
        new Random(1).nextBytes(content);
        Path file = Files.write(folder.resolve("my cät.png"), content);
        String hash =
                HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(content));

        List<JsonNode> read = send(
                post("url=/a/${v}/b?own=${v}", "query=q: ${v}\nq: 2", "json={\"${v}\": [\"${v}\", ${n}]}"),
                post("form=${v}: ${v}\nplain: a+b & c"),
                post(
                        "multipart=note: ${v}",
                        "files=photo: " + file + "\nraw: " + file + "; type=x/y; filename=${n}.bin"),
                post("bodyFile=" + file, "headers=Content-Type: image/png"));

        assertThat(read.get(0))
                .isEqualTo(tree(Map.of(
                        "path", List.of("a", AWKWARD, "b"),
                        "query", List.of(List.of("own", AWKWARD), List.of("q", AWKWARD), List.of("q", "2")),
                        "body", Map.of(AWKWARD, List.of(AWKWARD, 42)))));
        assertThat(read.stream().skip(1).map(request -> request.get("body")))
                .containsExactly(
                        tree(List.of(List.of(AWKWARD, AWKWARD), List.of("plain", "a+b & c"))),
                        tree(List.of(
                                List.of("note", AWKWARD),
                                List.of("photo", "my cät.png", "image/png", hash),
                                List.of("raw", "42.bin", "x/y", hash))),
                        tree(List.of("image/png", hash)));
    }

    private static List<JsonNode> send(Object... requests) throws Exception {
        try (Forked server = new Command(Programs.need("python3"), SCRIPT.toString()).start()) {
            server.awaitConsole("ready");
            String base = "base=http://127.0.0.1:" + StringUtils.substringBetween(server.console(), "port ", " ready");
            Arguments variables = new Arguments();
            variables.addArgument("v", "${__P(awkward)}");
            variables.addArgument("n", "42");
            HttpDefaults defaults =
                    element(new HttpDefaults(), "Defaults", base, "headers=Content-Type: application/json");
            Engine.run(
                            plan(variables, defaults, users(requests)),
                            "threadCount=1",
                            "loops=1",
                            "proofload.smoke=true",
                            "awkward=" + AWKWARD)
                    .assertExit(0);
            server.awaitConsole("[\"image/png\"");
            return server.console()
                    .lines()
                    .filter(line -> line.startsWith("read "))
                    .map(line -> JsonTemplate.read(line.substring("read ".length())))
                    .toList();
        }
    }

    private static HttpRequestSampler post(String... settings) {
        return element(
                element(new HttpRequestSampler(), "", "method=POST", "url=/", "escapeVariables=true"),
                "Post",
                settings);
    }

    private static JsonNode tree(Object value) {
        return JsonTemplate.JSON.valueToTree(value);
    }
}
