package dev.proofload.plan.importers.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.dialect.Dialects;
import dev.proofload.settings.Encoding;
import dev.proofload.settings.Field;
import dev.proofload.settings.template.FieldTree;
import dev.proofload.settings.template.JsonTemplate;
import dev.proofload.settings.yaml.YamlReader;
import dev.proofload.settings.yaml.YamlWriter;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SampleValuesTest {
    private static final List<String> PATTERNS =
            List.of("^[a-z]+$", "^\\d{3}-(ab|cd)\\.x?$", "^(?:[A-F0-9]{2}:){2}\\w{2,4}$", "^[^a-z]\\S*$");
    private static final List<String> TEXTS = List.of(
            "${a}", "\\${a}", "$${{", "\\", "\"", "'", "10", "null", "é", ": ", "#", "\n", " ", "}", "${__log(a)}");

    @Property(seed = "18", tries = 150)
    void whatIsMadeFitsItsSchema(@ForAll long seed) {
        ObjectNode schema = schema(new Random(seed), 0);

        assertThat(SchemaRegistry.withDialect(Dialects.getDraft202012())
                        .getSchema(schema)
                        .validate(sample(schema.toString())))
                .isEmpty();
    }

    @Property(seed = "18", tries = 100)
    void anExampleIsSentAsItStands(@ForAll long seed) {
        Random random = new Random(seed);
        Supplier<String> text =
                () -> random.ints(3, 0, TEXTS.size()).mapToObj(TEXTS::get).collect(Collectors.joining());
        ObjectNode example = JsonNodeFactory.instance.objectNode().put(text.get(), text.get());
        ObjectNode file = JsonNodeFactory.instance.objectNode().put("openapi", "3.0.3");
        file.withObject("/paths/~1a/post")
                .put("summary", text.get())
                .withObject("/requestBody/content/application~1json")
                .set("example", example);
        ApiPlan plan = new ApiPlan(api(file.toString()), new ApiSelection(true, List.of(), List.of()));

        JsonNode written = YamlReader.read("plan", YamlWriter.write(plan.write("api.json")))
                .toJson(true)
                .at("/steps/0/json");

        assertThat(JsonTemplate.read(JsonTemplate.of(FieldTree.toText(Field.Structure.JSON, written))
                        .fill(placeholder -> "filled")))
                .isEqualTo(example);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{type: integer, example: many, minimum: 5, multipleOf: 4} | 8",
                "{type: number, exclusiveMinimum: 0, exclusiveMaximum: 1} | 0.5",
                "{type: string, pattern: \"^{a{2}}$\"} | \"{aa}\"",
                "{type: string, example: 12} | \"12\"",
                "{type: [string, \"null\"], format: date} | \"2024-01-15\"",
                "{required: [id, a], properties: {id: {allOf: [readOnly: true]}, a: {const: 2}, b: {}}} | {\"a\":2}",
                "{required: [kids], properties: {kids: {items: {$ref: \"#/body/schema\"}}}} | {\"kids\":[]}",
                "{oneOf: [{type: string, minLength: 3, maxLength: 1}, {type: boolean}]} | false"
            })
    void makes(String schema, String expected) {
        assertThat(sample(schema)).hasToString(expected);
    }

    @Test
    void saysSoWhenASchemaRequiresItselfWithoutEnd() {
        ApiDescription api = api(
                "openapi: 3.1.0\nschema: {required: [a, b], type: object, additionalProperties: {$ref: '#/schema'}}");
        Set<String> notes = new HashSet<>();

        assertThat(SampleValues.of(api, api.root(), "the body", notes).toString())
                .hasSizeLessThan(100_000);
        assertThat(notes).singleElement().asString().startsWith("Nothing was found that fits");
    }

    private static JsonNode sample(String schema) {
        ApiDescription api = api("openapi: 3.1.0\nbody:\n  schema: " + schema);
        Set<String> notes = new HashSet<>();
        JsonNode value = SampleValues.of(api, api.root().get("body"), "the body", notes);
        assertThat(notes).as(schema).isEmpty();
        return value;
    }

    private static ApiDescription api(String text) {
        return new ApiDescription(text, Path.of("api.yaml"), Encoding.UTF_8, false);
    }

    /** One that some value fits. */
    private static ObjectNode schema(Random random, int depth) {
        ObjectNode schema = JsonNodeFactory.instance.objectNode();
        int low = random.nextInt(200) - 100;
        switch (random.nextInt(depth < 3 ? 9 : 5)) {
            case 0 ->
                schema.put("type", "integer")
                        .put("exclusiveMinimum", low)
                        .put("maximum", low + 8)
                        .put("multipleOf", 1 + random.nextInt(7));
            case 1 -> schema.put("type", "number").put("minimum", low + 0.25).put("exclusiveMaximum", low + 0.5);
            case 2 ->
                schema.put("type", "string")
                        .put("minLength", Math.abs(low))
                        .put("maxLength", Math.abs(low) + random.nextInt(3));
            case 3 -> schema.put("type", "string").put("pattern", PATTERNS.get(random.nextInt(PATTERNS.size())));
            case 4 -> schema.putArray("enum").add(low).add("a");
            case 5 ->
                schema.put("type", "array").put("minItems", random.nextInt(3)).set("items", schema(random, depth + 1));
            case 6 -> schema.putArray("anyOf").add(schema(random, depth + 1)).add(schema(random, depth + 1));
            case 7 -> schema.putArray("allOf").add(object("a", random, depth)).add(object("b", random, depth));
            default -> schema.setAll(object("c", random, depth).put("additionalProperties", false));
        }
        return schema;
    }

    private static ObjectNode object(String name, Random random, int depth) {
        ObjectNode schema = JsonNodeFactory.instance.objectNode().put("type", "object");
        schema.putObject("properties").set(name, schema(random, depth + 1));
        schema.putArray("required").add(name);
        return schema;
    }
}
