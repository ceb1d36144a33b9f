package dev.proofload.system.vaadin.recording;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.proofload.settings.Account;
import dev.proofload.system.vaadin.Gallery;
import dev.proofload.system.vaadin.GalleryBuild;
import dev.proofload.testing.Engine;
import java.util.Map;
import org.apache.commons.lang3.function.Failable;
import org.junit.jupiter.api.Test;

/** Each effect that a recording shows is checked: a replay passes on other data, and fails at the step that a fault spoils. */
class RecordedChecksTest {
    GalleryBuild build() {
        return GalleryBuild.VAADIN_24;
    }

    @Test
    void eachFaultFailsItsOwnStep() throws Exception {
        Gallery gallery = Gallery.shared(build());
        Recorded recorded = Recorded.inGallery("tasks", gallery, "off", (visit, person) -> {
            visit.logIn(gallery.address().resolve("tasks"), person);
            visit.button("New").type("Title", "Walk the dog").button("Save");
            visit.inRow("Walk the dog", visit.page().getByText("Finish"));
            visit.click("Cost").button("Archive").button("Ping");
            visit.inRow("Walk the dog", visit.page().getByText("Delete", new Page.GetByTextOptions().setExact(true)));
            visit.type("Filter", "fence").logOut();
        });
        Converted plan = Converted.of(recorded.har());
        Account robot = Gallery.newAccount();

        Engine.Outcome healthy = plan.verify(robot);

        assertThat(gallery.journal(robot.username())).isEqualTo(recorded.journal());
        assertThat(healthy.findingCodes()).noneMatch(code -> code.startsWith("vaadin"));
        assertThat(plan.replay(Gallery.newAccount(), "threadCount=3").findingCodes())
                .noneMatch(code -> code.startsWith("vaadin"));
        assertThat(plan.steps())
                .contains(
                        "click button \"Save\" => expect-exact-notification Task * saved; expect-absent dialog \"New task\";"
                                + " expect-row-added row \"Walk the dog\"");
        assertThat(plan.text()).contains("${__P(errorNotifications,fail)}");
        assertThat(plan.notes()).anyMatch(note -> note.startsWith("No check for: click \"Ping\". "));
        Map.of(
                        "refused", "click \"Save\"",
                        "unsaved", "click \"Save\"",
                        "stuck", "click \"Save\"",
                        "unfinished", "click \"Finish\"",
                        "unsorted", "sort grid",
                        "undeleted", "click \"Delete\"",
                        "unfiltered", "type \"Filter\"")
                .forEach(Failable.asBiConsumer((fault, step) -> assertFailsAt(plan, fault, step)));

        Engine.Outcome crowded = plan.replay(account("crowded"));
        assertThat(crowded.summary().at("/vaadin/steps/click \"Save\"/searches").asInt())
                .isZero();
        assertThat(crowded.summary().at("/vaadin/steps/click \"Save\"/requests"))
                .isEqualTo(healthy.summary().at("/vaadin/steps/click \"Save\"/requests"));
        assertThat(crowded.findingCodes()).contains("vaadin-page-search");
    }

    @Test
    void aRowThatTheUserAppendedIsFollowedInALongerList() throws Exception {
        Gallery gallery = Gallery.shared(build());
        Recorded recorded = Recorded.inGallery("lines", gallery, "off", (visit, person) -> {
            visit.logIn(gallery.address().resolve("lines"), person)
                    .button("Append")
                    .button("Append");
            visit.inRow("4", visit.page().locator("vaadin-grid vaadin-button"));
            visit.inRow("5", visit.page().locator("vaadin-grid vaadin-button"));
            visit.button("Invite").button("Invite");
            visit.click(visit.page().getByText("Remove").nth(3))
                    .click(visit.page().getByText("Remove").nth(3));
            visit.inRow("2", visit.page().locator("vaadin-grid vaadin-button"));
            visit.click(visit.page().getByText("Remove").first()).logOut();
        });
        Converted plan = Converted.of(recorded.har());
        Account robot = account("longer");

        Engine.Outcome run = plan.verify(robot);

        assertThat(gallery.journal(robot.username()))
                .isEqualTo(recorded.journal())
                .containsExactly(
                        "removed=own",
                        "removed=own",
                        "uninvited=own",
                        "uninvited=own",
                        "removed=another",
                        "uninvited=another");
        assertThat(plan.notes())
                .filteredOn(note -> note.contains("Removes by position"))
                .satisfiesExactly(
                        note -> assertThat(note).contains("row nth=2"),
                        note -> assertThat(note).contains("button \"Remove\" nth=1"));
        assertThat(run.findingCodes()).contains("vaadin-removed-by-position");
        assertThat(plan.names()).doesNotHaveDuplicates().contains("Remove row", "click minus icon");
        assertThat(plan.steps())
                .contains(
                        "click button \"Invite\" => expect-count button \"Remove\" +1",
                        "click button \"Remove\" nth=last => expect-count button \"Remove\" -1");
        assertFailsAt(plan, "undeleted", "click minus icon");
    }

    private static void assertFailsAt(Converted plan, String fault, String step) throws Exception {
        Engine.Outcome run = plan.tryReplay(account(fault));
        assertThat(run.verdict())
                .as("%s%n%s", fault, String.join("\n", plan.steps()))
                .isEqualTo("fail");
        assertThat(run.label(step).path("errors").asInt()).as(run.console()).isEqualTo(1);
    }

    private static Account account(String word) {
        return Gallery.account(word + "-" + Gallery.newAccount().username());
    }
}
