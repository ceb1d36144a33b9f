package dev.proofload.system.vaadin.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proofload.settings.Account;
import dev.proofload.system.vaadin.Gallery;
import dev.proofload.system.vaadin.GalleryBuild;
import dev.proofload.system.vaadin.OpenIdProvider;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Files from Chromium's own Network panel. Its exporter is no public interface, so a new Chromium may need a new call. */
@Tag("release")
class DevToolsExportTest {
    private final Account person = Gallery.newAccount("websocket");
    private final Account robot = Gallery.newAccount("websocket");

    @Test
    void anExportBeforeTheLogOutReplaysWithItsPushes() throws Exception {
        Gallery gallery = Gallery.shared(GalleryBuild.VAADIN_24);
        Converted plan = Converted.of(Chromium.recordInDevTools(
                "panel",
                visit -> visit.logIn(gallery.address().resolve("fields"), person)
                        .type("Name", "Zoë")
                        .link("Push")
                        .button("Start job")
                        .see("Job 1 is done")));

        plan.verify(robot);

        assertThat(gallery.journal(robot.username()))
                .isEqualTo(gallery.journal(person.username()))
                .contains("name=Zoë", "shown=1");
        assertThat(plan.text()).doesNotContain(person.username());
    }

    @Test
    void aProvidersLoginReplays() throws Exception {
        Gallery gallery = OpenIdProvider.shared().gallery(GalleryBuild.VAADIN_24);
        Converted plan = Converted.of(Chromium.recordInDevTools("provider", visit -> {
            visit.page().navigate(gallery.address().resolve("fields").toString());
            visit.input("Work name").fill(person.username());
            visit.input("Passphrase").fill(person.password());
            visit.text("Sign in").click();
            visit.see("Log out").type("Name", "Ann");
        }));

        plan.verify(robot);

        assertThat(gallery.journal(robot.username())).containsExactly("name=Ann");
        assertThat(plan.text()).doesNotContain(person.username(), "flow=", "code=", "state=");
    }

    @Test
    void anExportAfterTheLogOutIsRefusedWithTheCure() throws Exception {
        Gallery gallery = Gallery.shared(GalleryBuild.VAADIN_24);
        Path har = Chromium.recordInDevTools(
                "late",
                visit -> visit.logIn(gallery.address().resolve("fields"), Gallery.newAccount())
                        .type("Name", "Ann")
                        .logOut());

        assertThatThrownBy(() -> Converted.of(har)).hasMessageContaining("before you log out");
    }
}
