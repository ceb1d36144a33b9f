package dev.proofload.jmeter.element;

import dev.proofload.settings.Field;
import java.util.List;
import java.util.function.UnaryOperator;

/** An element that names a file in a field that is not always a file's, such as the value of a step that uploads. */
public interface NamesFiles {
    /** Those fields, as the element stands. Engines need a copy of each file. */
    default List<Field<?>> fieldsThatNameFiles() {
        return List.of();
    }

    /** For names that stand among other text, or may differ from user to user. Each is replaced by the engines' name for it. */
    default void renameFiles(UnaryOperator<String> onEngines) {}
}
