package dev.proofload.plan.yaml;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proofload.plan.jmx.PlanElement;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.template.TextTemplate;
import dev.proofload.settings.yaml.YamlReader;
import dev.proofload.settings.yaml.YamlValue;
import dev.proofload.settings.yaml.YamlWriter;
import dev.proofload.testing.Engine;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.jmeter.engine.util.CompoundVariable;

class YamlPropertiesTest {
    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.of(
                        "no", "010", "1e3", "null", "~", "1.50", " ", "\n", "\r", "\t", ": ", " #", "#1", "- ", "'",
                        "\"", "\\", ",", "(", ")", "{", "]", "$", "&a", "*", "!", "<<", "|", "é", "\u2028", "\u0001",
                        "😀", "a", "---")
                .list()
                .ofMaxSize(5)
                .map(parts -> String.join("", parts));
    }

    @Provide
    Arbitrary<List<String>> lines() {
        return Arbitraries.of(
                        "steps:",
                        "  - get: /a",
                        "    json:",
                        "      a: [1, {b: c}]",
                        "  - repeat: 2",
                        "    steps:",
                        "    - think: 1s",
                        "load: 3",
                        "load:",
                        "  loops: []",
                        "journeys:",
                        "  - name: a",
                        "groups: x",
                        "limits: {}",
                        "parameters: [a]",
                        "  - *a",
                        "  - &a {click: b}",
                        "    <<: *a",
                        "    then: x",
                        "http: ''",
                        "    with: 3",
                        "  - element: X",
                        "    gui: Y",
                        "    properties: {a: {xml: '<'}}",
                        "verdict: []",
                        "elements: [a]",
                        "  -")
                .list()
                .ofMaxSize(7);
    }

    @Property(tries = 500, seed = "1")
    void whatIsWrittenIsReadBack(@ForAll("texts") String key, @ForAll("texts") String text) {
        ObjectNode json = JsonNodeFactory.instance.objectNode().put(key, text);
        json.putArray("list").add(text).add(new BigDecimal("1.50")).addObject().put(key, true);

        YamlValue read = YamlReader.read(
                "text", YamlWriter.write(YamlValue.of(json, true).withComment(text)));

        assertThat(read.toJson(true)).isEqualTo(json);
    }

    @Property(tries = 300, seed = "2")
    void jmeterGivesBackAnyDefault(@ForAll("texts") String text) {
        Engine.boot();

        assertThat(new CompoundVariable(ParameterText.of("notGiven", TextTemplate.escape("<" + text + ">"))).execute())
                .isEqualTo("<" + text + ">");
    }

    @Property(tries = 1500, seed = "3")
    void anyTextGivesAPlanOrAPlaceToLookAt(@ForAll("lines") List<String> lines) {
        try {
            PlanElement plan = YamlPlanReader.read(
                    Path.of("plan.yaml"), YamlReader.read("plan.yaml", "proofload: 1\n" + String.join("\n", lines)));
            assertThat(Essence.ofTree(PlanElement.fromJmx(plan.toJmx()))).isEqualTo(Essence.ofTree(plan));
        } catch (BadInputException e) {
            assertThat(e.getMessage()).containsPattern("^plan.yaml:\\d+:\\d+: ");
        }
    }
}
