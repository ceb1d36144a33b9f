package dev.proofload.grpc.jmeter;

import dev.proofload.grpc.Unfilled;
import dev.proofload.jmeter.FieldValues;
import dev.proofload.jmeter.RunBinding;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import dev.proofload.settings.Settings;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.apache.jmeter.testelement.TestElement;
import org.jspecify.annotations.Nullable;

/**
 * A value worked out from some fields of an element. Their text is read on every sample, but the work is only done again
 * when it has changed. For one user's thread.
 */
final class Remembered<T> implements Settings {
    private final TestElement element;
    private final List<Field<?>> fields;
    private final String[] texts;
    private @Nullable Object basis;
    private @Nullable T value;
    private boolean noted;

    Remembered(TestElement element, List<Field<?>> fields) {
        this.element = element;
        this.fields = fields;
        this.texts = new String[fields.size()];
    }

    /** {@code from} is whatever else the value depends on. */
    @SuppressWarnings("ReferenceEquality") // An unchanged basis is the very same object, and comparing more would cost.
    <B> T get(B from, BiFunction<Settings, B, T> work) {
        for (int index = 0; index < texts.length; index++) {
            String text = FieldValues.text(element, fields.get(index));
            if (!text.equals(texts[index])) {
                texts[index] = text;
                value = null;
            }
        }
        if (value == null || from != basis) {
            value = null;
            basis = from;
            value = work.apply(this, from);
            noteUnfilled();
        }
        return value;
    }

    @Override
    public <V> V get(Field<V> field) {
        return at(element, field, () -> field.parse(texts[fields.indexOf(field)]));
    }

    private void noteUnfilled() {
        for (int index = 0; index < texts.length && !noted; index++) {
            if (texts[index].contains("${")) {
                noted = true;
                Unfilled.in(
                                texts[index],
                                FieldValues.place(element, fields.get(index)),
                                "Check its name, and that a variable is set before this element runs.")
                        .ifPresent(RunBinding.current()::report);
            }
        }
    }

    /** Leads a complaint with the element and field that it is about. */
    static <V> V at(TestElement element, Field<?> field, Supplier<V> work) {
        try {
            return work.get();
        } catch (BadInputException e) {
            throw e.at(FieldValues.place(element, field));
        }
    }
}
