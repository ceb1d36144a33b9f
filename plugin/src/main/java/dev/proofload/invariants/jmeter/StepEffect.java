package dev.proofload.invariants.jmeter;

import dev.proofload.expect.ReplyContent;
import dev.proofload.expect.ReplySource;
import dev.proofload.expect.UserValues;
import dev.proofload.invariants.history.Amounts;
import dev.proofload.invariants.history.KeyEffect;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Parsers;
import dev.proofload.settings.template.TextTemplate;
import dev.proofload.settings.template.Variables;
import dev.proofload.stores.IdGenerator;
import dev.proofload.stores.read.Entries;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One effect of a step, as it was read before the load. Immutable. */
final class StepEffect {
    private static final Pattern MAY_VARY =
            Expressions.callOtherThan("P|property|V|eval|evalVar|threadNum|intSum|longSum");

    private final String invariant;
    private final KeyEffect.Verb verb;
    private final Set<String> keys;
    private final TextTemplate key;
    private final TextTemplate value;
    private final @Nullable ReplySource source;
    private final String place;
    private final @Nullable KeyEffect constant;

    /**
     * Throws {@link BadInputException} for whatever is already known to be wrong.
     *
     * @param keys the invariant's; empty when any will do
     */
    StepEffect(EffectConfig element, Set<String> keys) {
        this.keys = keys;
        invariant = element.invariant();
        verb = element.verb();
        place = "The effect on \"" + invariant + '"';
        String writtenKey = element.settings().get(EffectConfig.KEY);
        key = TextTemplate.of(
                writtenKey.isEmpty() && keys.size() == 1
                        ? TextTemplate.escape(keys.iterator().next())
                        : writtenKey);
        value = TextTemplate.of(element.value());
        source = ReplySource.of(element.value()).orElse(null);
        if (writtenKey.startsWith("$.") || (verb == KeyEffect.Verb.WRITE && source != null)) {
            throw new BadInputException(
                    place
                            + ": a key and a written value cannot come from the reply, since a request that got none may still have had its effect.");
        } else if (verb != KeyEffect.Verb.ADD && source == null && value.isConstant()) {
            String example = verb == KeyEffect.Verb.WRITE
                    ? Expressions.variable(IdGenerator.VALUE_VARIABLE)
                    : "$.id or a variable";
            throw Parsers.unexpected(element.value(), "what differs from one operation to the next, such as " + example)
                    .at(place + ", " + verb);
        }
        if (MAY_VARY.matcher(writtenKey + (endsWithValue() ? "" : element.value()))
                .find()) {
            throw new BadInputException(place
                    + ": a function here may give another value than it gave the request. Keep that in a variable, as "
                    + Expressions.variable("__Random(1,100,account)")
                    + " in the request does, and name the variable here.");
        }
        knownOf(key).ifPresent(this::checkedKey);
        if (verb == KeyEffect.Verb.ADD && source == null) {
            knownOf(value).ifPresent(this::stored);
        }
        constant = key.isConstant() && (value.isConstant() || endsWithValue()) ? fill(Variables.of(Map.of())) : null;
    }

    KeyEffect.Verb verb() {
        return verb;
    }

    /** What is known of it before the request is sent. Throws {@link BadInputException}. */
    KeyEffect begin(Variables variables) {
        return constant != null ? constant : fill(variables);
    }

    /** Adds what the reply or the variables say of it, and throws {@link BadInputException} if they lack that. */
    void end(KeyEffect begun, ReplyContent reply, UserValues user, List<KeyEffect> found) {
        if (!endsWithValue()) {
            return;
        }
        List<String> values = source == null ? List.of(filled(value, user)) : source.find(reply, user);
        if (values.isEmpty()
                && source != null
                && !source.isOptional()
                && !(verb == KeyEffect.Verb.READ && source.isNullIn(reply, user))) {
            throw new BadInputException(
                    place + ": expected a value at " + source + ", found nothing. " + reply.excerpt());
        }
        if (verb == KeyEffect.Verb.READ) {
            String read = values.isEmpty() ? "" : stored(values.get(0));
            found.add(KeyEffect.read(invariant, begun.key(), read.isEmpty() ? null : read));
        } else if (verb == KeyEffect.Verb.ADD) {
            found.add(new KeyEffect(invariant, verb, begun.key(), values.isEmpty() ? "0" : stored(values.get(0))));
        } else {
            values.stream()
                    .filter(claim -> !claim.isBlank())
                    .forEach(claim -> found.add(KeyEffect.claim(invariant, begun.key(), claim)));
        }
    }

    /** A step that failed has kept nothing, and its variables still hold an earlier step's values. */
    boolean needsSuccess() {
        return source == null;
    }

    private boolean endsWithValue() {
        return source != null || verb == KeyEffect.Verb.CLAIM || verb == KeyEffect.Verb.READ;
    }

    private KeyEffect fill(Variables variables) {
        return new KeyEffect(
                invariant,
                verb,
                checkedKey(filled(key, variables)),
                endsWithValue() ? null : stored(filled(value, variables)));
    }

    private String filled(TextTemplate text, Variables variables) {
        try {
            return text.fill(variables);
        } catch (BadInputException e) {
            throw e.at(place);
        }
    }

    private String checkedKey(String text) {
        String given = text.strip();
        if (!keys.isEmpty() && !keys.contains(given)) {
            String some = keys.stream().limit(5).collect(Collectors.joining(", "))
                    + (keys.size() > 5 ? " and " + (keys.size() - 5) + " more" : "");
            throw Parsers.unexpected(given, "one of its keys: " + some).at(place + ", key");
        }
        return given;
    }

    /** A register's value is kept as a reader would give it, since stores spell numbers in their own way. */
    private String stored(String text) {
        try {
            return verb == KeyEffect.Verb.ADD
                    ? Amounts.parse(StringUtils.removeStart(text.strip(), "--")).toString()
                    : Entries.canonical(text);
        } catch (BadInputException e) {
            throw e.at(place + ", " + verb);
        }
    }

    /** The text, if parameters and the plan's variables settle it. A blank variable is taken to be set later. */
    private static Optional<String> knownOf(TextTemplate text) {
        if (text.isConstant()) {
            return Optional.of(text.marked());
        }
        boolean settled = text.placeholders().stream()
                .map(placeholder -> StartValues.soFar(placeholder.toString()))
                .noneMatch(value -> value.isBlank() || Expressions.occurIn(value));
        return settled ? Optional.of(StartValues.soFar(text.toString())) : Optional.empty();
    }
}
