package dev.proofload.system.vaadin;

import org.junit.jupiter.api.Tag;

@Tag("release")
class UserStateOn25Test extends UserStateTest {
    @Override
    GalleryBuild build() {
        return GalleryBuild.VAADIN_25;
    }
}
