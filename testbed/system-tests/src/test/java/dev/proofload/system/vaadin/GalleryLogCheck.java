package dev.proofload.system.vaadin;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Fails any test during which a gallery logged an exception, which Vaadin keeps from its clients. JUnit finds it as a service. */
public final class GalleryLogCheck implements AfterEachCallback {
    @Override
    public void afterEach(ExtensionContext test) {
        assertThat(Gallery.takeExceptions())
                .as("exceptions in the gallery's log")
                .isEmpty();
    }
}
