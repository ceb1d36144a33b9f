package dev.proofload.jmeter.element;

import dev.proofload.settings.Expressions;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Settings;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.testelement.property.FunctionProperty;
import org.apache.jmeter.testelement.property.JMeterProperty;
import org.apache.jmeter.testelement.property.StringProperty;
import org.jspecify.annotations.Nullable;

/**
 * The fields of one copy of an element, each parsed again only when its text has changed. What was parsed before the load
 * is shared by all users, so a parser's result must never be changed. For one thread.
 */
public final class FieldCache implements Settings {
    private record Parsed(String text, Object value) {}

    /** A chain, since an element has few fields and there may be ten thousand copies of it. */
    private static final class Slot {
        final Field<?> field;
        final @Nullable Slot next;

        @Nullable
        JMeterProperty property;

        @Nullable
        Parsed parsed;

        String text = "";
        boolean unfilledTold;

        /** The sampler's count of edits when it was last seen to have {@link #property}, or to lack any. */
        int seenAt = UNCOUNTED;

        Slot(Field<?> field, @Nullable Slot next) {
            this.field = field;
            this.next = next;
        }
    }

    private static final int UNCOUNTED = -1;

    private final TestElement element;
    private final boolean evaluatesOnRead;
    private @Nullable FieldCache original;
    private @Nullable Slot first;

    public FieldCache(TestElement element) {
        this(element, true);
    }

    private FieldCache(TestElement element, boolean evaluatesOnRead) {
        this.element = element;
        this.evaluatesOnRead = evaluatesOnRead;
    }

    /** Each call evaluates the {@code ${...}} in the field, so read a field once for each sample. */
    @Override
    @SuppressWarnings("unchecked") // What a field's slot holds came from that field's parser.
    public <T> T get(Field<T> field) {
        Object constant = evaluatesOnRead ? SharedProperties.constant(element, field) : null;
        if (constant != null) {
            return (T) constant;
        }
        Slot slot = current(field);
        Parsed parsed = slot.parsed;
        if (parsed == null || !parsed.text.equals(slot.text)) {
            parsed = new Parsed(slot.text, FieldValues.at(element, field, () -> field.parse(slot.text)));
            slot.parsed = parsed;
        }
        return (T) parsed.value;
    }

    /** Reads the field's text with another parser, whose result is not kept. Its complaint names the field. */
    public <T> T parse(Field<?> field, Function<String, T> parser) {
        String text = current(field).text;
        return FieldValues.at(element, field, () -> parser.apply(text));
    }

    /** A value that is worked out from fields, and again only when the text of one that it has read has changed. */
    public <T> Supplier<T> derive(Function<FieldCache, T> work) {
        Function<FieldCache, T> derived = derive((inputs, unused) -> work.apply(inputs));
        return () -> derived.apply(this);
    }

    /** The same for a value that also depends on an argument, such as a schema. Arguments are compared by identity. */
    public <A, T> Function<A, T> derive(BiFunction<FieldCache, A, T> work) {
        return new Derived<>(work);
    }

    /** Throws {@link BadInputException} for the first field that is settled before the load and cannot be read. */
    public void checkKnown(Form form) {
        for (Field<?> field : form.fields()) {
            if (StartValues.areKnown(element, field)) {
                get(field);
            }
        }
    }

    /** Starts from what the plan's own element has parsed. */
    void copyOf(FieldCache plans) {
        original = plans;
    }

    /** The fields parsed so far whose text only an edit can change. */
    Map<Field<?>, Object> constants() {
        IdentityHashMap<Field<?>, Object> constants = new IdentityHashMap<>();
        for (Slot slot = first; slot != null; slot = slot.next) {
            JMeterProperty property = element.getPropertyOrNull(slot.field.key());
            Parsed parsed = slot.parsed;
            if (parsed != null
                    && (property == null ? slot.field.parameter().isEmpty() : property instanceof StringProperty)
                    && parsed.text.equals(FieldValues.text(element, slot.field))
                    && !Expressions.occurIn(parsed.text)) {
                constants.put(slot.field, parsed.value);
            }
        }
        return constants;
    }

    private Slot current(Field<?> field) {
        Slot slot = find(field);
        if (slot == null) {
            slot = new Slot(field, first);
            FieldCache root = evaluatesOnRead || original == null ? original : original.original;
            Slot shared = root == null ? null : root.find(field);
            slot.parsed = shared == null ? null : shared.parsed;
            evaluate(slot);
            first = slot;
        } else if (evaluatesOnRead) {
            evaluate(slot);
        }
        return slot;
    }

    @SuppressWarnings("ReferenceEquality") // Fields are constants, and comparing two would cost more than the rest.
    private @Nullable Slot find(Field<?> field) {
        Slot slot = first;
        while (slot != null && slot.field != field) {
            slot = slot.next;
        }
        return slot;
    }

    /** Answers whether the text has changed. */
    private boolean evaluate(Slot slot) {
        JMeterProperty property = slot.seenAt == edits() ? slot.property : null;
        String text = property == null
                ? lookUp(slot)
                : slot.field.isAsWritten()
                        ? FieldValues.text(element, slot.field, property)
                        : property.getStringValue();
        if (text.equals(slot.text)) {
            return false;
        }
        if (property instanceof FunctionProperty && !slot.field.isAsWritten() && UndefinedVariables.areErrors()) {
            FieldValues.refuseUndefined(element, slot.field, property, text);
        }
        slot.text = text;
        if (!slot.unfilledTold
                && !slot.field.isAsWritten()
                && element instanceof FormElement owner
                && Expressions.occurIn(text)) {
            slot.unfilledTold = true;
            Expressions.unfilledIn(text).ifPresent(sentence -> owner.unfilled(slot.field, sentence));
        }
        return true;
    }

    private String lookUp(Slot slot) {
        int edits = edits();
        JMeterProperty property =
                edits != UNCOUNTED && slot.seenAt == edits ? null : SharedProperties.read(element, slot.field.key());
        slot.property = null;
        slot.seenAt = UNCOUNTED;
        if (property == null) {
            slot.seenAt = edits;
            return FieldValues.textWhenMissing(slot.field);
        }
        // While an element runs, a script's change goes into the property that is there.
        if (element.isRunningVersion() && !element.isTemporary(property)) {
            slot.property = property;
            slot.seenAt = edits;
        }
        return FieldValues.text(element, slot.field);
    }

    /** Scripts are handed only a sampler, so only that counts its edits. */
    private int edits() {
        return element instanceof FormSampler sampler && sampler.isRunningVersion() ? sampler.edits() : UNCOUNTED;
    }

    /** Whether only an edit can change its text. */
    private boolean isFixed(Slot slot) {
        return slot.property == null
                ? slot.seenAt == edits() && slot.field.parameter().isEmpty()
                : slot.property instanceof StringProperty;
    }

    /** Evaluates the fields that the work has read, each once, and gives the work those same texts. */
    private final class Derived<A, T> implements Function<A, T> {
        private final BiFunction<FieldCache, A, T> work;
        private final FieldCache inputs = new FieldCache(element, false);
        private @Nullable A lastArgument;
        private @Nullable T value;

        /** With many users each slot that is looked at is a miss of the processor's cache, and most never change. */
        private Slot[] varying = {};

        private @Nullable Slot firstSorted;
        private int sortedAt = UNCOUNTED;

        Derived(BiFunction<FieldCache, A, T> work) {
            this.work = work;
            inputs.original = FieldCache.this;
        }

        @Override
        @SuppressWarnings("ReferenceEquality")
        public T apply(A argument) {
            if (haveChanged()) {
                value = null;
            }
            if (value == null || argument != lastArgument) {
                value = null;
                lastArgument = argument;
                value = work.apply(inputs, argument);
            }
            return value;
        }

        @SuppressWarnings("ReferenceEquality")
        private boolean haveChanged() {
            boolean changed = false;
            int edits = edits();
            if (edits != UNCOUNTED && edits == sortedAt && inputs.first == firstSorted) {
                for (Slot slot : varying) {
                    changed |= evaluate(slot);
                }
                return changed;
            }
            for (Slot slot = inputs.first; slot != null; slot = slot.next) {
                changed |= evaluate(slot);
            }
            if (edits != UNCOUNTED) {
                sortedAt = edits;
                firstSorted = inputs.first;
                varying = Stream.iterate(inputs.first, Objects::nonNull, slot -> slot.next)
                        .filter(slot -> !isFixed(slot))
                        .toArray(Slot[]::new);
            }
            return changed;
        }
    }
}
