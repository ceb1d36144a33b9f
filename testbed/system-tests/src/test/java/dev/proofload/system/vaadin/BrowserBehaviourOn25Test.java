package dev.proofload.system.vaadin;

import org.junit.jupiter.api.Tag;

@Tag("release")
class BrowserBehaviourOn25Test extends BrowserBehaviourTest {
    @Override
    GalleryBuild build() {
        return GalleryBuild.VAADIN_25_3;
    }
}
