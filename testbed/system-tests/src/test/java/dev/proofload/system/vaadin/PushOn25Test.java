package dev.proofload.system.vaadin;

import org.junit.jupiter.api.Tag;

@Tag("release")
class PushOn25Test extends PushTest {
    @Override
    GalleryBuild build() {
        return GalleryBuild.VAADIN_25;
    }
}
