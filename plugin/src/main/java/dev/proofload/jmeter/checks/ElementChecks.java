package dev.proofload.jmeter.checks;

import dev.proofload.expect.Check;
import dev.proofload.expect.CheckFields;
import dev.proofload.expect.ReplyChecks;
import dev.proofload.expect.ReplyContent;
import dev.proofload.expect.SchemaCheck;
import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.element.FieldCache;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.element.FormElement;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.jmeter.samples.PreciseResult;
import dev.proofload.results.ErrorKind;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Field;
import dev.proofload.settings.template.JsonTemplate;
import dev.proofload.settings.template.TextTemplate;
import dev.proofload.settings.template.Variables;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the {@link CheckFields} of one copy of an element ask for. For that copy's thread. */
public final class ElementChecks {
    private final ElementVariables variables;
    private final Supplier<ReplyChecks> checks;
    private @Nullable ReplyChecks read;

    public ElementChecks(FormElement element) {
        this(element, fields -> checksIn(fields, CheckFields.CHECKS));
    }

    /** @param checksOf gives the checks, other than a schema, of an element that has fields of its own for some */
    public ElementChecks(FormElement element, Function<FieldCache, List<Check>> checksOf) {
        variables = new ElementVariables(element);
        checks = element.fields().derive(fields -> {
            List<Check> all = new ArrayList<>(checksOf.apply(fields));
            schema(CurrentRun.current(), element, fields).ifPresent(all::add);
            return new ReplyChecks(all, fields.get(CheckFields.KEEP));
        });
    }

    /** Before the load: parses the fields for all users, and reads the schema. Throws {@link BadInputException}. */
    public static void check(Run run, FormElement element) {
        CheckFields.forContent().stream()
                .filter(field -> element.getPropertyOrNull(field.key()) != null)
                .filter(field -> StartValues.areKnown(element, field))
                .forEach(element.fields()::get);
        schema(run, element, element.fields());
    }

    public static List<Check> checksIn(FieldCache fields, List<Field<List<Check>>> which) {
        return which.stream().flatMap(field -> fields.get(field).stream()).toList();
    }

    /** The schema that a field gives. Its variables are filled in once, so they must be the plan's own. */
    public static String schemaSource(TextTemplate field, Variables variables) {
        if (Expressions.OTHER_FUNCTION.matcher(field.toString()).find()) {
            throw new BadInputException(
                    "a schema is read before any user starts, so it can use parameters and the plan's variables only.");
        }
        return SchemaCheck.isInline(field.marked())
                ? JsonTemplate.of(field.toString()).fill(variables)
                : field.fill(variables);
    }

    public ReplyChecks current() {
        return checks.get();
    }

    /** What is wrong with the reply. When nothing is, its values have been kept. Throws {@link BadInputException}. */
    public List<String> failures(ReplyContent reply) {
        readFields();
        return failuresAsRead(reply);
    }

    /** The first half of {@link #failures}, for a sampler that reads its fields before it sends. */
    public void readFields() {
        read = checks.get();
    }

    public List<String> failuresAsRead(ReplyContent reply) {
        return Objects.requireNonNull(read).isEmpty() ? List.of() : read.failures(reply, variables);
    }

    /** Checks a result that is successful so far, and fails it as a wrong answer. Its clock must have stopped. */
    public void apply(PreciseResult result) {
        if (!result.isSuccessful()) {
            return;
        }
        try {
            List<String> failures = failures(new ResultContent(result));
            if (!failures.isEmpty()) {
                result.fail(ErrorKind.ASSERTION, result.getResponseCode(), String.join(" ", failures));
            }
        } catch (BadInputException e) {
            result.fail(ErrorKind.BAD_SETTING, result.getResponseCode(), String.valueOf(e.getMessage()));
        }
    }

    private static Optional<SchemaCheck> schema(Run run, FormElement element, FieldCache fields) {
        TextTemplate field = fields.get(CheckFields.SCHEMA);
        return FieldValues.at(element, CheckFields.SCHEMA, () -> {
            String source = schemaSource(field, new ElementVariables(element));
            return source.isBlank()
                    ? Optional.empty()
                    : Optional.of(run.resource(
                            SchemaCheck.class, source, () -> new SchemaCheck(source, FieldValues.path(""))));
        });
    }
}
