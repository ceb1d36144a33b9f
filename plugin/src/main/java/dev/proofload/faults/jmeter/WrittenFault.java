package dev.proofload.faults.jmeter;

import dev.proofload.faults.Fault;
import dev.proofload.faults.FaultFields;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.plan.jmx.PlanElement;
import dev.proofload.results.Printable;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Field;
import dev.proofload.settings.Secrets;
import dev.proofload.settings.Settings;
import dev.proofload.settings.template.TextTemplate;
import dev.proofload.settings.template.Variables;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.testelement.TestElement;

/**
 * A fault of a plan or a file, with its {@code ${...}} in place.
 *
 * @param place leads a complaint; empty unless it was read from YAML
 */
record WrittenFault(String name, String place, Function<Field<?>, Optional<String>> texts) {
    static WrittenFault of(TestElement element) {
        return new WrittenFault(
                StartValues.raw(element.getProperty(TestElement.NAME)),
                "",
                field -> Optional.ofNullable(element.getPropertyOrNull(field.key()))
                        .map(StartValues::raw));
    }

    static WrittenFault of(PlanElement element) {
        return new WrittenFault(
                element.name(),
                element.place() == null ? "" : element.place() + ": ",
                field -> element.text(field.key()));
    }

    /** Whether no parameter can change its name or its times. */
    boolean isFixed() {
        return !Expressions.occurIn(name)
                && FaultFields.FORM.fields().stream()
                        .filter(field -> !field.isAsWritten())
                        .map(this::text)
                        .noneMatch(Expressions::occurIn);
    }

    /** {@code position} is its place among the run's faults, from 1, and names one that has no name. */
    Fault read(int position, Variables variables, Secrets secrets, Optional<Duration> load) {
        String title = name.isBlank() || name.equals(FaultFields.FORM.title()) ? "fault " + position : name;
        try {
            Settings fields = Settings.of(
                    field -> field.isAsWritten()
                            ? text(field)
                            : TextTemplate.of(text(field)).fill(variables),
                    field -> "its \"" + field.key() + '"');
            // A semicolon cannot stand in the tag of a measure.
            String shown = StringUtils.normalizeSpace(TextTemplate.of(title).fill(variables))
                    .replace(';', ',');
            return Fault.of(Printable.of(secrets.mask(shown)), fields, variables, secrets, load);
        } catch (BadInputException e) {
            throw e.at(place + "The fault \"" + title + '"');
        }
    }

    private String text(Field<?> field) {
        return texts.apply(field).orElse(field.missingText());
    }
}
