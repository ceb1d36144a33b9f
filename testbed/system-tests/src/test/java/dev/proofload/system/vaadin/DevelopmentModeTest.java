package dev.proofload.system.vaadin;

import static dev.proofload.testing.Plans.element;
import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.users;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.settings.Account;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Engine.Outcome;
import dev.proofload.vaadin.jmeter.VaadinStep;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("release")
class DevelopmentModeTest {
    @Test
    void stepsWorkAndTheRunHasOneFinding() throws Exception {
        Gallery gallery = Gallery.shared(GalleryBuild.DEVELOPMENT);
        Account account = Gallery.newAccount();
        Outcome run = Engine.run(
                plan(
                        GalleryPlansTest.session(gallery, account),
                        users(
                                GalleryPlansTest.logIn("choices"),
                                element(new VaadinStep(), "Choose", "action=choose", "target=City", "value=Cork"))),
                "threadCount=2",
                "loops=1",
                "timeout=120000",
                "proofload.smoke=true");
        assertThat(run.verdict()).as(run.console()).isEqualTo("pass");
        assertThat(run.findingCodes()).containsOnlyOnce("vaadin-development-mode");
        assertThat(gallery.journal(account.username())).containsExactly("city=Cork", "city=Cork");
    }
}
