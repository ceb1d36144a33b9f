package dev.proofload.plan.yaml;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.proofload.plan.PlanFormats;
import dev.proofload.process.Home;
import dev.proofload.settings.Encoding;
import dev.proofload.settings.yaml.YamlReader;
import dev.proofload.settings.yaml.YamlValue;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlanSchemaTest {
    private static final Schema SCHEMA =
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(PlanSchema.text());

    @Test
    void theStartersAndEveryShippedPlanFit() {
        List<YamlValue> plans = Stream.concat(
                        Home.filesIn(Path.of("src/main/resources/dev/proofload/cli/starters"), ".yaml").stream()
                                .map(file -> YamlReader.read(file, Encoding.UTF_8)),
                        Home.filesIn(Path.of("../testplans/plans"), ".jmx").stream()
                                .map(file -> YamlPlanWriter.write(Path.of("plan.yaml"), PlanFormats.read(file))))
                .toList();

        assertThat(plans)
                .hasSizeGreaterThan(16)
                .allSatisfy(
                        plan -> assertThat(SCHEMA.validate(plan.toJson(true))).isEmpty());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "stpes: []",
                "load: {users: 2}",
                "steps: [gett: /a]",
                "steps: [{get: /a, expect: {stauts: 200}}]",
                "mqtt: [{url: a}]"
            })
    void aWrongKeyDoesNotFit(String rest) {
        assertThat(SCHEMA.validate(
                        YamlReader.read("plan.yaml", "proofload: 1\n" + rest).toJson(true)))
                .isNotEmpty();
    }
}
