package dev.proofload.http.jmeter;

import dev.proofload.jmeter.element.ElementCatalog;
import dev.proofload.jmeter.element.ElementKind;
import dev.proofload.jmeter.element.ElementType;
import java.util.List;

/** The HTTP elements, except the request, whose class is stored in plans under {@code load.jmeter}. */
public final class HttpCatalog implements ElementCatalog {
    @Override
    public List<ElementType> types() {
        return List.of(
                ElementType.of("http", ElementKind.CONFIG, HttpDefaults.class, HttpDefaults::new, HttpDefaults.FORM));
    }
}
