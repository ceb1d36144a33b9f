package dev.proofload.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.cli.run.ParameterNames;
import dev.proofload.http.SharedFields;
import dev.proofload.plan.PlanFile;
import dev.proofload.plan.PlanParameter;
import dev.proofload.process.Home;
import dev.proofload.settings.Field;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ParametersPageTest {
    @Test
    void thePageListsTheShippedPlansParametersAsTheyAre() throws IOException {
        List<PlanFile> plans = Home.filesIn(Path.of("../testplans/plans"), ".jmx").stream()
                .map(PlanFile::new)
                .toList();
        List<PlanParameter> common = plans.stream()
                .flatMap(plan -> ParameterNames.commonTo(plan).stream())
                .map((Field<?> field) -> new PlanParameter(field.parameter(), field.defaultText(), field.help()))
                .distinct()
                .toList();

        StringBuilder page = new StringBuilder("""
                # Parameters

                Give one [with `-J`, `-q` or the environment](commands.md#parameters-and-passwords). `proofload plans PLAN` prints the same
                list, with the settings of the plan's demo.

                ## Every plan

                A plan's own row, below, wins over these. A time may also have its unit, as in `500ms`, `5s`, `1m30s` or `2h`,
                unless one of JMeter's own elements reads it.
                """).append(table(common));
        page.append("\n## Every HTTP and Vaadin plan\n")
                .append(table(SharedFields.FORM.fields().stream()
                        .map(field -> new PlanParameter(field.parameter(), field.missingText(), field.help()))
                        .toList()));
        for (PlanFile plan : plans) {
            page.append("\n## " + plan.name() + "\n").append(table(plan.parameters()));
            assertThat(plan.parameters())
                    .as("parameters of " + plan.name() + " without a description")
                    .filteredOn(own -> own.description().isBlank())
                    .allMatch(own ->
                            common.stream().anyMatch(general -> general.name().equals(own.name())));
        }

        GeneratedPage.assertHolds(Texts.REFERENCE.resolve("parameters.md"), page.toString());
    }

    private static String table(List<PlanParameter> parameters) {
        StringBuilder table = new StringBuilder("\n| Parameter | Default | Meaning |\n|---|---|---|\n");
        parameters.forEach(each -> table.append("| " + GeneratedPage.code(each.name()) + " | "
                + GeneratedPage.code(each.defaultValue()) + " | " + GeneratedPage.prose(each.description()) + " |\n"));
        return table.toString();
    }
}
