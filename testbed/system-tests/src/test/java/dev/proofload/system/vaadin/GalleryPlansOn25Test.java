package dev.proofload.system.vaadin;

import org.junit.jupiter.api.Tag;

@Tag("release")
class GalleryPlansOn25Test extends GalleryPlansTest {
    @Override
    GalleryBuild build() {
        return GalleryBuild.VAADIN_25;
    }
}
