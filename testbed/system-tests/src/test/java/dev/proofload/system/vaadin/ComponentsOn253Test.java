package dev.proofload.system.vaadin;

import org.junit.jupiter.api.Tag;

@Tag("release")
class ComponentsOn253Test extends ComponentsTest {
    @Override
    GalleryBuild build() {
        return GalleryBuild.VAADIN_25_3;
    }
}
