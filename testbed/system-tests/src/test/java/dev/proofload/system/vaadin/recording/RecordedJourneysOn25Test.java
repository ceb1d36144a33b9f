package dev.proofload.system.vaadin.recording;

import dev.proofload.system.vaadin.GalleryBuild;
import org.junit.jupiter.api.Tag;

@Tag("release")
class RecordedJourneysOn25Test extends RecordedJourneysTest {
    @Override
    GalleryBuild build() {
        return GalleryBuild.VAADIN_25;
    }
}
