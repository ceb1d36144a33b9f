package dev.proofload.system.vaadin.recording;

import dev.proofload.system.vaadin.GalleryBuild;
import org.junit.jupiter.api.Tag;

@Tag("release")
class RecordedGesturesOn25Test extends RecordedGesturesTest {
    @Override
    GalleryBuild build() {
        return GalleryBuild.VAADIN_25_3;
    }
}
