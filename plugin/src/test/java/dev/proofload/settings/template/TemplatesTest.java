package dev.proofload.settings.template;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proofload.settings.Field.Structure;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TemplatesTest {
    private static final Variables NONE = Variables.of(Map.of());

    @Provide
    Arbitrary<String> awkward() {
        return Arbitraries.of(
                        "\\", "\"", "${", "}", "$", ": ", ":", " ", "\n", "\r", "[", ")", "a", "é", "😀", ",", "\u2003")
                .list()
                .ofMaxSize(7)
                .map(pieces -> String.join("", pieces));
    }

    @Property(seed = "1", tries = 300)
    void escapedTextComesBackAsItWas(@ForAll("awkward") String plain) {
        assertThat(TextTemplate.of(TextTemplate.escape(plain)).fill(NONE)).isEqualTo(plain);
    }

    @Property(seed = "2", tries = 300)
    void aPairComesBackAsItWas(@ForAll("awkward") String name, @ForAll("awkward") String value) {
        List<Pairs.Pair> pairs = Pairs.parse(Pairs.line(TextTemplate.escape(name), TextTemplate.escape(value)));

        assertThat(pairs).hasSize(1);
        assertThat(pairs.get(0).name().fill(NONE)).isEqualTo(name);
        assertThat(pairs.get(0).value().fill(NONE)).isEqualTo(value);
    }

    @Property(seed = "3", tries = 300)
    void textAndVariablesStayTextInJson(@ForAll("awkward") String plain, @ForAll("awkward") String value) {
        ObjectNode tree = JsonTemplate.JSON.createObjectNode();
        tree.put("${v}", "${v}" + TextTemplate.escape(plain));
        String stored = FieldTree.toText(Structure.JSON, tree);

        JsonNode sent = JsonTemplate.read(JsonTemplate.of(stored).fill(Variables.of(Map.of("v", value))));

        assertThat(sent).isEqualTo(JsonTemplate.JSON.createObjectNode().put(value, value + plain));
        assertThat(FieldTree.toTree(Structure.JSON, stored)).isEqualTo(tree);
    }

    @Test
    void aVariableCanBeAWholeJsonValue() {
        JsonTemplate json = JsonTemplate.of("{\"a\": ${n}, \"b\": \"${number:z}\", \"c\": \"${json:o}\", \"d\": 1.50}");

        assertThat(json.fill(Variables.of(Map.of("n", "12345678901234567890.10", "z", "007", "o", "[true]"))))
                .isEqualTo("{\"a\":12345678901234567890.10,\"b\":7,\"c\":[true],\"d\":1.50}");
        assertThatThrownBy(() -> json.fill(Variables.of(Map.of("n", "1, \"admin\": true"))))
                .hasMessageContaining("expected one JSON value");
        assertThatThrownBy(() -> json.fill(Variables.of(Map.of("n", "1", "z", "true"))))
                .hasMessage("${number:z}: found \"true\", expected a number.");
        assertThatThrownBy(() -> json.fill(NONE)).hasMessageStartingWith("${n} is not defined.");
    }

    @Test
    void aFunctionsArgumentsMayHoldAnything() {
        String call = "__groovy(if (${a}) { \"x: y\" }\\))";

        assertThat(TextTemplate.of("<${" + call + "}>").fill(Placeholder::expression))
                .isEqualTo("<" + call + ">");
        assertThatThrownBy(() -> TextTemplate.of("${open")).hasMessageContaining("has no }");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    COMMAS      | 200,3xx                | ["200","3xx"]
                    LINES       | a\\nb                  | ["a","b"]
                    MAP         | t: a\\nt: b\\nq: " x"  | {"t":["a","b"],"q":" x"}
                    MAP         | t: a\\nq: b\\nt: c     | "t: a\\nq: b\\nt: c"
                    MAP_OF_JSON | $.a[0:2]: size 2       | {"$.a[0:2]":"size 2"}
                    HEADERS     | If-Match: "7"          | {"If-Match":"\\"7\\""}
                    HEADERS     | ${headers}             | "${headers}"
                    JSON        | {"n": 1, "t": "${t}"}  | {"n":1,"t":"${t}"}
                    """)
    void textBecomesATreeAndBack(Structure structure, String line, String tree) {
        String text = line.replace("\\n", "\n");

        assertThat(FieldTree.toTree(structure, text)).hasToString(tree);
        assertThat(FieldTree.toText(structure, JsonTemplate.read(tree))).isEqualTo(text);
    }
}
