package dev.proofload.jmeter.element;

import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.jmeter.testelement.TestElement;

/**
 * All that panels, reference pages and plans need to know of one type of element. Immutable.
 *
 * @param name its key in a YAML plan, which can never change
 * @param mainField the field whose value may stand straight after that key, as in {@code think: 2s}
 */
public record ElementType(
        String name,
        ElementKind kind,
        Class<? extends TestElement> elementClass,
        Supplier<? extends TestElement> constructor,
        Form form,
        Optional<Field<?>> mainField,
        ShortForm shortForm) {

    public static <T extends TestElement> ElementType of(
            String name, ElementKind kind, Class<T> elementClass, Supplier<T> constructor, Form form) {
        return new ElementType(name, kind, elementClass, constructor, form, Optional.empty(), ShortForm.FIELD_BY_FIELD);
    }

    public ElementType withMainField(Field<?> field) {
        return new ElementType(name, kind, elementClass, constructor, form, Optional.of(field), shortForm);
    }

    public ElementType withShortForm(ShortForm other) {
        return new ElementType(name, kind, elementClass, constructor, form, mainField, other);
    }

    /** The class that a {@code .jmx} names as the element's panel. */
    public String panelClassName() {
        return elementClass.getName() + "Gui";
    }

    public Optional<Field<?>> field(String key) {
        return form.fields().stream().filter(field -> field.key().equals(key)).findFirst();
    }

    /**
     * A new element, named by its title. It spells out the parameters that it follows, so that the plan shows them, and the
     * defaults that are stricter than those of stored plans.
     */
    public TestElement create() {
        TestElement element = constructor.get();
        element.setProperty(TestElement.GUI_CLASS, panelClassName());
        element.setProperty(TestElement.TEST_CLASS, elementClass.getName());
        element.setName(form.title());
        for (Field<?> field : form.fields()) {
            if (!field.parameter().isEmpty() || !field.defaultText().equals(field.missingText())) {
                element.setProperty(field.key(), field.initialText());
            }
        }
        return element;
    }

    /** A new element with fields' keys and texts in turn. An empty text leaves the field to its default. */
    public TestElement create(String label, String... keysAndTexts) {
        TestElement element = create();
        element.setName(label);
        for (int index = 0; index < keysAndTexts.length; index += 2) {
            String key = keysAndTexts[index];
            if (field(key).isEmpty()) {
                throw new IllegalArgumentException(form.title() + " has no field " + key);
            }
            if (!keysAndTexts[index + 1].isEmpty()) {
                element.setProperty(key, keysAndTexts[index + 1]);
            }
        }
        return element;
    }
}
