package dev.proofload.expect;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.jayway.jsonpath.JsonPath;
import com.jayway.jsonpath.PathNotFoundException;
import dev.proofload.settings.template.JsonTemplate;
import dev.proofload.settings.template.Pairs;
import dev.proofload.settings.template.TextTemplate;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** json-path, with its own JSON parser, is the oracle for the paths that are followed while streaming. */
class JsonPathPropertiesTest {
    @Provide
    Arbitrary<String> documents() {
        return containers(3).map(value -> JsonTemplate.JSON.valueToTree(value).toString());
    }

    @Provide
    Arbitrary<List<String>> paths() {
        return Arbitraries.of(".a", ".b", "['a']", "['x.y/~']", ".é", "[0]", "[1]")
                .list()
                .ofMaxSize(3)
                .map(steps -> "$" + String.join("", steps))
                .list()
                .ofMinSize(1)
                .ofMaxSize(5);
    }

    @Provide
    Arbitrary<String> awkward() {
        return Arbitraries.of(
                        "'",
                        "\"",
                        "\\",
                        "]",
                        ")",
                        ",",
                        ".",
                        "*",
                        " || true",
                        "${",
                        "\n",
                        "a",
                        "1",
                        "😀",
                        "size ",
                        "> ",
                        ": ")
                .list()
                .ofMinSize(1)
                .ofMaxSize(5)
                .map(pieces -> String.join("", pieces));
    }

    @Property(seed = "1", tries = 500)
    void oneScanFindsWhatJsonPathFinds(@ForAll("documents") String json, @ForAll("paths") List<String> paths) {
        List<JsonSelector> selectors = paths.stream().map(JsonSelector::of).toList();
        FakeExchange exchange = new FakeExchange(json);
        ParsedReply reply = new ParsedReply(exchange, selectors, exchange);

        for (JsonSelector selector : selectors) {
            JsonNode found = reply.json(selector);
            assertThat(selector.isPlain()).isTrue();
            assertThat(found.isMissingNode() ? "nothing" : found.toString())
                    .isEqualTo(oracle(json, selector.toString()));
        }
    }

    @Property(seed = "2", tries = 200)
    void aVariableInAPathIsOneNameOrValue(@ForAll("awkward") String value) {
        Object document = Map.of(
                "byName", Map.of(value, List.of(1), "other", List.of(2)),
                "list", List.of(Map.of("k", "other", "n", 2), Map.of("k", value, "n", 1)));
        FakeExchange reply =
                new FakeExchange(JsonTemplate.JSON.valueToTree(document).toString()).variable("v", value);

        assertThat(reply.check(CheckFields.JSON, """
                        $.byName.${v}[0]: 1
                        $.byName['${v}'][0]: 1
                        $.byName.${v}[*]: 1
                        $..${v}[0]: contains 1
                        $.list[?(@.k == '${v}')].n: 1
                        $.list[?(@.k == ${v})].n: 1
                        """ + Pairs.line(JsonSelector.child("$.byName", value) + "[0]", "1")))
                .isEmpty();
    }

    @Property(seed = "3", tries = 200)
    void anyTextCanBeAskedFor(@ForAll("awkward") String value) {
        String check = Pairs.line("$", Condition.equalTo(TextTemplate.escape(value)));

        assertThat(new FakeExchange(TextNode.valueOf(value).toString()).check(CheckFields.JSON, check))
                .isEmpty();
        assertThat(new FakeExchange(TextNode.valueOf(value + "!").toString()).check(CheckFields.JSON, check))
                .isNotEmpty();
    }

    private static String oracle(String json, String path) {
        try {
            Object found = JsonPath.read(json, path);
            return found == null ? "null" : JsonTemplate.JSON.valueToTree(found).toString();
        } catch (PathNotFoundException e) {
            return "nothing";
        }
    }

    private static Arbitrary<Object> containers(int depth) {
        Arbitrary<Object> scalars = Arbitraries.of("", "text", "é\"\n", true, -7, Long.MAX_VALUE, 1.5);
        Arbitrary<Object> values = depth == 0 ? scalars : Arbitraries.oneOf(scalars, containers(depth - 1));
        return Arbitraries.oneOf(
                values.list().ofMaxSize(3).asGeneric(),
                Arbitraries.maps(Arbitraries.of("a", "b", "x.y/~", "é"), values)
                        .ofMaxSize(4)
                        .asGeneric());
    }
}
