package dev.proofload.plan.yaml;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.jmeter.element.ElementTypes;
import dev.proofload.plan.PlanFormats;
import dev.proofload.testing.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.jmeter.samplers.SampleSaveConfiguration;
import org.apache.jmeter.save.SaveService;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.testelement.property.JMeterProperty;
import org.apache.jmeter.testelement.property.PropertyIterator;
import org.apache.jorphan.collections.HashTree;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class YamlRoundTripTest {
    @TempDir
    Path folder;

    static Stream<Path> plans() throws IOException {
        List<Path> plans = new ArrayList<>();
        for (String root : List.of("../testplans/plans", "src/test/resources/format-1")) {
            try (Stream<Path> files = Files.walk(Path.of(root))) {
                files.filter(file -> file.toString().endsWith(".jmx")).sorted().forEach(plans::add);
            }
        }
        assertThat(plans).hasSizeGreaterThan(26);
        return plans.stream();
    }

    /** JMeter's own loader is the witness, so the comparison shares nothing with the converter. */
    @ParameterizedTest
    @MethodSource("plans")
    void aPlanTakenToYamlAndBackIsTheSameTree(Path plan) throws Exception {
        Engine.boot();
        Path yaml = folder.resolve("plan.yaml");
        Path back = folder.resolve("back.jmx");

        PlanFormats.write(yaml, PlanFormats.read(plan));
        PlanFormats.write(back, PlanFormats.read(yaml));

        assertThat(outline(back)).isEqualTo(outline(plan));
        assertThat(Files.readString(yaml)).doesNotContain("element: dev.proofload");
    }

    @Test
    void aStrictPlanTakenToJmxAndBackReadsAsItWasWritten() throws IOException {
        String written = """
                proofload: 1
                name: Notes API
                parameters:
                  url: http://localhost:8080
                  clientSecret:
                http:
                  base: ${url}
                limits:
                  - p95 < 500ms
                  - 'Create note: p99 < 1s'
                load:
                  threadCount: 20
                  duration: !fixed '120'
                journeys:
                  - name: Write
                    weight: 30
                    steps:
                      - name: Create note
                        post: /notes
                        json:
                          title: ${title}
                          code: "10"
                          size: 1.50
                        expect:
                          status: 201
                        keep:
                          id: $.id
                      - think: 2s
                      - until: ${state} == done
                        max: 3
                        steps:
                          - delete: /notes/${id}
                  - name: Screen
                    weight: 70
                    steps:
                      - open: login
                      - log-in:
                      - transaction: Save order
                        steps:
                          - click: button "Save"
                            then:
                              - expect-notification: saved
                              - expect-value: field "Name"
                                value: Ada
                """;
        Path jmx = folder.resolve("plan.jmx");
        Path again = folder.resolve("again.yaml");

        PlanFormats.write(jmx, PlanFormats.read(Files.writeString(folder.resolve("plan.yaml"), written)));
        PlanFormats.write(again, PlanFormats.read(jmx));

        assertThat(again).hasContent(written);
    }

    @Test
    void jsonThatJMeterFillsInKeepsEachCharacter() throws IOException {
        Path jmx = folder.resolve("plan.jmx");
        Path again = folder.resolve("again.yaml");
        PlanFormats.write(jmx, PlanFormats.read(Files.writeString(folder.resolve("plan.yaml"), """
                proofload: 1
                strict: false
                steps:
                  - {grpc-call: a.B/C, request: '{"n": ${n}}', expect: {contains: '{"n": ${n}}'}}
                  - {mqtt-publish: a, payload: '{"a":1,  "b":2}'}
                """)));

        PlanFormats.write(again, PlanFormats.read(jmx));

        assertThat(PlanFormats.read(again).toJmx())
                .isEqualTo(PlanFormats.read(jmx).toJmx());
    }

    private static String outline(Path plan) throws IOException {
        StringBuilder lines = new StringBuilder();
        outline(SaveService.loadTree(plan.toFile()), "", lines);
        return lines.toString();
    }

    private static void outline(HashTree tree, String indent, StringBuilder lines) {
        for (Object node : tree.list()) {
            lines.append(indent).append(described(node)).append('\n');
            outline(tree.getTree(node), indent + "  ", lines);
        }
    }

    private static Object described(Object value) {
        if (value instanceof TestElement element) {
            Map<String, Object> properties = new TreeMap<>();
            for (PropertyIterator all = element.propertyIterator(); all.hasNext(); ) {
                JMeterProperty property = all.next();
                properties.put(property.getName(), described(property.getObjectValue()));
            }
            ElementTypes.of(element.getClass())
                    .ifPresent(type -> type.form()
                            .fields()
                            .forEach(field -> properties.putIfAbsent(field.key(), field.impliedText())));
            properties.put(TestElement.ENABLED, element.isEnabled());
            properties.remove(TestElement.TEST_CLASS);
            properties.values().removeIf(""::equals);
            properties
                    .entrySet()
                    .removeIf(entry -> entry.getKey().startsWith("TestPlan.")
                            && entry.getValue().equals("false"));
            return element.getClass().getName() + properties;
        }
        if (value instanceof Collection<?> items) {
            return items.stream()
                    .map(item -> described(item instanceof JMeterProperty property ? property.getObjectValue() : item))
                    .toList();
        }
        return value instanceof SampleSaveConfiguration ? value.hashCode() : String.valueOf(value);
    }
}
