package dev.proofload.docs;

import dev.proofload.jmeter.element.ElementKind;
import dev.proofload.jmeter.element.ElementType;
import dev.proofload.settings.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The outline of an element in a YAML plan, for its page. */
public final class YamlForm {
    private YamlForm() {}

    public static String of(ElementType type) {
        boolean step = type.kind() == ElementKind.SAMPLER || type.kind() == ElementKind.CONTROLLER;
        Optional<Field<?>> choice = type.form().fields().stream()
                .filter(field -> field.syntax().keyOf() != null)
                .findFirst();
        Optional<Field<?>> main = choice.<Field<?>>map(field -> field.syntax().keyOf())
                .or(type::mainField)
                .filter(field -> step);
        String key = choice.map(field -> field.defaultText().toLowerCase(Locale.ROOT))
                .orElse(type.name());
        List<String> lines = new ArrayList<>(step ? List.of("steps:") : List.of());
        lines.add((step ? "  - " : "") + key + ":"
                + main.map(field -> " …    # " + field.label()).orElse("")
                + choice.map(field -> ". The key is any choice of " + field.label() + ", in lower case")
                        .orElse(""));
        type.form().fields().stream()
                .filter(field -> main.isEmpty())
                .map(field -> field.syntax().path())
                .filter(path -> !path.contains("."))
                .findFirst()
                .ifPresent(path -> lines.add((step ? "    " : "  ") + path + ": …"));
        if (type.kind() == ElementKind.CONTROLLER) {
            lines.add("    steps: …");
        }
        return "```yaml\n" + String.join("\n", lines) + "\n```\n";
    }
}
