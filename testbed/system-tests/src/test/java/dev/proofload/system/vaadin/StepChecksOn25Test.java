package dev.proofload.system.vaadin;

import org.junit.jupiter.api.Tag;

@Tag("release")
class StepChecksOn25Test extends StepChecksTest {
    @Override
    GalleryBuild build() {
        return GalleryBuild.VAADIN_25;
    }
}
