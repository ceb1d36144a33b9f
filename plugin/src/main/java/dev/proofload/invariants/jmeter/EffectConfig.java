package dev.proofload.invariants.jmeter;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Streams;
import dev.proofload.expect.ReplySource;
import dev.proofload.invariants.history.KeyEffect;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.element.ShortForm;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.jmeter.internals.RunningPlan;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import dev.proofload.settings.template.TextTemplate;
import dev.proofload.stores.IdGenerator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.jmeter.config.Argument;
import org.apache.jmeter.config.Arguments;
import org.apache.jmeter.testelement.TestPlan;

/** One thing that its sampler does to an invariant's key. */
public final class EffectConfig extends DeclaringConfig {
    private static final String VERB = "What it does (give one)";
    private static final String FOUND =
            " A place in the reply, as for \"keep\": $.ticket, regex Ticket (\\d+) or column ticket; or a ${variable}, read after the sampler's extractors.";

    static final Field<String> INVARIANT =
            Field.of("invariant", "Invariant", "The name of an Invariant.", "", Parsers.text());
    static final Field<String> KEY = written(
            "key",
            "Key",
            "Such as bolts or ${account}, read before the request is sent. Blank stands for the only key. A claim is unique among those of its key.");
    static final Map<KeyEffect.Verb, Field<String>> VERBS = ImmutableMap.of(
            KeyEffect.Verb.ADD,
            written(
                            "add",
                            "Add",
                            "To a counter: such as -1, or ${amount}, read before the request is sent; or a place in the reply, such as $.delta.")
                    .under(VERB),
            KeyEffect.Verb.CLAIM,
            written("claim", "Claim", "The unique value that the step got." + FOUND)
                    .under(VERB),
            KeyEffect.Verb.WRITE,
            written(
                            "write",
                            "Write",
                            "To a register: a value that no other write has. Send ${writeValue}, which is made anew after each operation that changes something.")
                    .under(VERB),
            KeyEffect.Verb.READ,
            written("read", "Read", "The register's value that the step saw." + FOUND)
                    .under(VERB));
    static final Form FORM = Form.of(
                    "Effect",
                    "Put it under a sampler, to say what that does to shared state. A sampler's effects happen together or not at all, so a transfer has two.",
                    INVARIANT,
                    KEY)
            .with(List.copyOf(VERBS.values()));

    static final ShortForm SHORT_FORM = new ShortForm() {
        @Override
        public void store(Map<String, String> texts) {
            if (texts.getOrDefault(INVARIANT.key(), "").isBlank()) {
                throw new BadInputException("an effect needs \"invariant\", the name of the one that it acts on.");
            }
            verbIn(field -> texts.getOrDefault(field.key(), ""));
        }

        @Override
        public List<String> variables() {
            return List.of(IdGenerator.VALUE_VARIABLE, UserOperations.OUTCOME_VARIABLE);
        }

        @Override
        public Map<String, String> references() {
            return Map.of(INVARIANT.key(), InvariantsCatalog.INVARIANTS);
        }
    };

    private static final long serialVersionUID = 1L;

    KeyEffect.Verb verb() {
        return FieldValues.at(this, INVARIANT, () -> verbIn(field -> FieldValues.text(this, field)));
    }

    String invariant() {
        return settings().get(INVARIANT).strip();
    }

    /** The verb's text. A parameter may hold a place in the reply, or nothing, which switches the effect off. */
    String value() {
        Field<String> field = Objects.requireNonNull(VERBS.get(verb()));
        String written = settings().get(field);
        if (!TextTemplate.isOnePlaceholder(written)) {
            return written;
        }
        String soFar = StartValues.soFar(written);
        return (soFar.isBlank() && isParameter(written))
                        || FieldValues.at(this, field, () -> ReplySource.of(soFar))
                                .isPresent()
                ? soFar.strip()
                : written;
    }

    /** Any other variable that starts blank is there to be set by a step. */
    private static boolean isParameter(String placeholder) {
        RunningPlan plan = RunningPlan.current();
        return Expressions.callFunction(placeholder)
                || Stream.concat(
                                plan.all(TestPlan.class).stream().map(TestPlan::getArguments),
                                plan.all(Arguments.class).stream())
                        .flatMap(variables -> Streams.stream(variables))
                        .map(variable -> (Argument) variable.getObjectValue())
                        .anyMatch(variable ->
                                Expressions.variable(variable.getName()).equals(placeholder)
                                        && StartValues.hasFunction(variable.getProperty(Argument.VALUE)));
    }

    private static KeyEffect.Verb verbIn(Function<Field<?>, String> text) {
        List<KeyEffect.Verb> given = VERBS.entrySet().stream()
                .filter(verb -> !text.apply(verb.getValue()).isBlank())
                .map(Map.Entry::getKey)
                .toList();
        if (given.size() != 1) {
            throw new BadInputException("an effect has one of add, claim, write and read, and this has "
                    + (given.isEmpty() ? "none." : given.size() + ". Give each an effect of its own."));
        }
        return given.get(0);
    }

    private static Field<String> written(String key, String label, String help) {
        return Field.<String>of(key, label, help, "", text -> {
                    TextTemplate.of(text);
                    ReplySource.of(text);
                    return text.strip();
                })
                .asWritten();
    }
}
