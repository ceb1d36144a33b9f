package dev.proofload.jmeter.element;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The one place where a feature lists its elements. Implementations are listed in {@code META-INF/services}. */
public interface ElementCatalog {
    /** Gives a path that a setting names, and all the others that reading it takes. */
    interface FileFinder {
        void find(Path named, Consumer<Path> needed);
    }

    List<ElementType> types();

    /** For a field or parameter of this name whose file leads to further files. Engines need a copy of each. */
    default Optional<FileFinder> fileFinder(String setting) {
        return Optional.empty();
    }
}
