package dev.proofload.jmeter.element;

import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Predicate;

/** Every type of element. Its first use loads every feature's fields, so a run of a {@code .jmx} does without it. */
public final class ElementTypes {
    private static final List<ElementCatalog> CATALOGS =
            ServiceLoader.load(ElementCatalog.class, ElementCatalog.class.getClassLoader()).stream()
                    .map(ServiceLoader.Provider::get)
                    .toList();
    private static final List<ElementType> ALL =
            CATALOGS.stream().flatMap(catalog -> catalog.types().stream()).toList();

    private ElementTypes() {}

    public static List<ElementType> all() {
        return ALL;
    }

    public static Optional<ElementType> named(String name) {
        return find(type -> type.name().equals(name));
    }

    public static Optional<ElementType> of(Class<?> elementClass) {
        return find(type -> type.elementClass().equals(elementClass));
    }

    public static Optional<ElementType> ofPanel(Class<?> panelClass) {
        return find(type -> type.panelClassName().equals(panelClass.getName()));
    }

    public static Optional<ElementCatalog.FileFinder> fileFinder(String setting) {
        return CATALOGS.stream()
                .flatMap(catalog -> catalog.fileFinder(setting).stream())
                .findFirst();
    }

    private static Optional<ElementType> find(Predicate<ElementType> test) {
        return ALL.stream().filter(test).findFirst();
    }
}
