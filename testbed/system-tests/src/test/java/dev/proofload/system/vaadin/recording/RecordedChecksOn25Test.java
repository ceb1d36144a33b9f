package dev.proofload.system.vaadin.recording;

import dev.proofload.system.vaadin.GalleryBuild;
import org.junit.jupiter.api.Tag;

@Tag("release")
class RecordedChecksOn25Test extends RecordedChecksTest {
    @Override
    GalleryBuild build() {
        return GalleryBuild.VAADIN_25;
    }
}
