package dev.proofload.plan.importers.curl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proofload.plan.importers.ImportedPlan;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.yaml.YamlWriter;
import dev.proofload.testing.Engine;
import dev.proofload.testing.WebServer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CurlImporterTest {
    private static String yaml(String commands) {
        ImportedPlan plan = new ImportedPlan(List.of());
        CurlImporter.add(plan, "test", commands);
        return YamlWriter.write(plan.document(plan.journeys(), List.of()));
    }

    @Test
    void theServerGetsWhatCurlWouldSend(@TempDir Path folder) throws Exception {
        List<String> seen = new CopyOnWriteArrayList<>();
        try (WebServer server = new WebServer()) {
            String url = server.page("/a", 200, exchange -> {
                seen.add(exchange.getRequestMethod() + " " + exchange.getRequestURI() + " "
                        + exchange.getRequestHeaders().getFirst("Authorization") + " "
                        + new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
                return "ok";
            });
            ImportedPlan plan = new ImportedPlan(List.of());
            CurlImporter.add(plan, "test", """
                    curl 'URL' \\
                      -H 'authorization: Bearer recorded-1' -H 'content-type: application/json' \\
                      --data-raw $'{"t":"it\\'s ${x} caf\\xe9\\u0021"}' --compressed ;
                    curl -sSGu ann:recorded-2 URL --data-urlencode 'q=a b'
                    curl -XPUT URL -d a=1 -d b=2 -d a=3 | jq .
                    """.replace("URL", url));
            plan.write(folder.resolve("a.yaml"), List.of());

            Engine.run(folder.resolve("a.yaml"), "token=given", "password=pw", "proofload.smoke=true")
                    .assertExit(0);
        }
        assertThat(Files.readString(folder.resolve("a.yaml"))).doesNotContain("recorded");
        assertThat(seen)
                .containsExactly(
                        "POST /a Bearer given {\"t\":\"it's ${x} caf\u00e9!\"}",
                        "GET /a?q=a%20b Basic YW5uOnB3 ",
                        "PUT /a null a=1&b=2&a=3");
    }

    @Test
    void anOptionThatIsNotUnderstoodIsNamed() {
        assertThat(yaml("curl --new-thing 5 -x http://proxy.test http://a.test/b"))
                .contains("--new-thing is not understood", "--proxy (-x) is not understood", "get: /b")
                .doesNotContain("proxy.test");
    }

    @Test
    void aBrokenCommandIsRefusedWithItsLine() {
        assertThatThrownBy(() -> yaml("curl http://a.test\ncurl 'http://a.test"))
                .hasMessageContaining("line 2 has a quote");
        assertThatThrownBy(() -> yaml("curl http://a.test\n -H 'A: b'"))
                .hasMessageContaining("line 2 starts with the option -H");
        assertThatThrownBy(() -> yaml("curl -s")).hasMessageContaining("no address");
    }

    @Property(seed = "1", tries = 500)
    void aWordSurvivesTheQuotingOfEitherShell(
            @ForAll
                    @Chars({'$', '{', '\\', '"', '\'', '^', ' ', '\n', '#', 'a', '!', '\u00e9', '%', '&', '`'})
                    @StringLength(max = 12)
                    String word) {
        String bash = "$'"
                + word.replace("\\", "\\\\")
                        .replace("'", "\\'")
                        .replace("\n", "\\n")
                        .replace("!", "\\041") + "'";
        String cmd = word.replaceAll("[\\\\\"]", "\\\\$0")
                .replaceAll("[^\\w\\s'`]", "^$0")
                .replaceAll("%(?=\\w)", "%^")
                .replace("\n", "^\n\n");

        for (String command : List.of("curl 'u' \\\n  " + bash + " ;\n", "curl ^\"u^\" ^\n  ^\"" + cmd + "^\" &\n")) {
            assertThat(ShellWords.split((command + command).replace("\n", "\r\n")))
                    .map(ShellCommand::words)
                    .containsExactly(List.of("curl", "u", word), List.of("curl", "u", word));
        }
    }

    @Property(seed = "2", tries = 500)
    void anyTextIsImportedOrRefusedWithAMessage(
            @ForAll
                    @Chars({'$', '{', '\\', '"', '\'', '^', ' ', '\n', '-', 'd', 'H', 'F', ':', '=', '@', '/', '%'})
                    @StringLength(max = 16)
                    String rest) {
        try {
            assertThat(yaml("curl http://a.test/ " + rest)).contains("steps:");
        } catch (BadInputException refused) {
            assertThat(refused.getMessage()).containsPattern("line|no command");
        }
    }
}
