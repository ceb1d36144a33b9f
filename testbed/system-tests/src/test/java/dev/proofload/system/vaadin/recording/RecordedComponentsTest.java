package dev.proofload.system.vaadin.recording;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.FilePayload;
import dev.proofload.system.vaadin.GalleryBuild;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Converts one user's visit in Chromium, replays it as another, and requires that the server's listeners saw the same of both. */
class RecordedComponentsTest {
    GalleryBuild build() {
        return GalleryBuild.VAADIN_24;
    }

    @Test
    void fieldsGetWhatWasTyped() throws Exception {
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        Converted plan = sameOnReplay("fields", "off", 12, visit -> {
            visit.type("Name", "Zoë \"Z\" ${not} a\\b <&>")
                    .type("Email", "a@b.test")
                    .type("Notes", "two\nlines");
            visit.type("Price", "12.50").type("Count", "7").type("Weight", "2.5");
            visit.input("Day").fill(today.getMonthValue() + "/" + today.getDayOfMonth() + "/" + today.getYear());
            visit.press("Enter").click("Urgent").type("Blur", "b").type("Street", "Quay");
            visit.type("Code", "no")
                    .click("Save")
                    .type("Code", "ABCD")
                    .click("Save")
                    .see("Code saved");
            visit.type("Eager", "e");
        });

        assertThat(plan.steps())
                .contains(
                        "type field \"Day\" ${__time(yyyy-MM-dd)}",
                        "check checkbox \"Urgent\"",
                        "click-unchecked button \"Save\"",
                        "click button \"Save\" => expect-exact-notification Code saved");
    }

    @Test
    void choicesGoByLabel() throws Exception {
        Converted plan = sameOnReplay("choices", "off", 13, visit -> {
            visit.click(visit.page().locator("vaadin-select"))
                    .click(visit.role(AriaRole.OPTION, "Large").last());
            visit.click("Courier")
                    .click("Monday")
                    .click("Friday")
                    .click("Monday")
                    .click("Green")
                    .click("Bag")
                    .click("Ribbon");
            visit.choose("City", "Oslo")
                    .choose("Guests", "Person 2")
                    .click(visit.role(AriaRole.OPTION, "Person 4"))
                    .press("Escape");
            visit.input("Owner").fill("Person 321");
            visit.click(visit.role(AriaRole.OPTION, "Person 321"));
            visit.input("Tag").fill("odd");
            visit.press("Enter");
        });

        assertThat(plan.steps())
                .contains(
                        "choose select \"Size\" Large",
                        "unchoose group \"Days\" Monday",
                        "choose combobox \"Owner\" Person 321");
    }

    @Test
    void rowsGoByTheirCells() throws Exception {
        Converted plan = sameOnReplay("grid", "websocket-xhr", 7, visit -> {
            visit.click("Person 3").inRow("Person 4", visit.page().getByText("Greet"));
            visit.inRow("Person 5", visit.page().getByText("Visit"));
            visit.rightClick("Person 6")
                    .click("Archive")
                    .rightClick("Person 2")
                    .click("Send")
                    .click("By post");
            visit.click("Number").click("Number").see("Person 5999").click("Number");
        });

        assertThat(plan.steps())
                .contains(
                        "select-row row \"Person 3\"",
                        "click row \"Person 4\" >> button \"Greet\"",
                        "context-menu row \"Person 2\" Send >> By post",
                        "sort #people Number desc => expect-sorted Number desc loaded",
                        "sort #people none");
    }

    @Test
    void gridsWithSeveralSelectionsAnEditorOrATree() throws Exception {
        Converted plan = sameOnReplay("tables", "off", 8, visit -> {
            visit.inRow("Person 2", visit.page().locator("#team vaadin-checkbox"));
            visit.click(visit.page()
                    .locator("#team vaadin-checkbox[aria-label*='All' i], #team #selectAllCheckbox")
                    .first());
            visit.inRow("Nut", visit.page().getByText("Edit"));
            visit.page().locator("#stock input").fill("Washer");
            visit.button("Save").click("Visitor 3");
            visit.link("Tree").click("Europe").click("Ireland");
            // On Vaadin 25 a leaf's toggle lets the click through to its cell.
            visit.text("Galway").click(new Locator.ClickOptions().setForce(true));
            visit.rest()
                    .inRow("Galway", visit.page().locator("#places").getByText("6"))
                    .click("Europe");
            visit.inRow("Person 2", visit.page().getByText("Call"));
        });

        assertThat(plan.steps()).contains("type #stock >> row editing=true >> field Washer");
    }

    @Test
    void dialogsMenusAndKeys() throws Exception {
        Converted plan = sameOnReplay("overlays", "websocket", 10, visit -> {
            visit.click("Print")
                    .click("Export")
                    .click("As text")
                    .rightClick("Sticky note")
                    .click("Copy");
            visit.click(visit.page().locator("vaadin-button:has(vaadin-icon)"));
            visit.input("Search").fill("tea");
            visit.press("Enter").press("F2").press("Alt+k");
            visit.button("Rename")
                    .press("Escape")
                    .button("Rename")
                    .type("Title", "Draft")
                    .button("OK");
            visit.button("Delete")
                    .button("Keep")
                    .button("Delete")
                    .see("Keep")
                    .click(visit.page().locator("vaadin-button[slot=confirm-button]"))
                    .button("Notify")
                    .see("All is well");
        });

        assertThat(plan.steps())
                .contains(
                        "click button icon=\"vaadin:trash\"",
                        "click button \"Rename\" => expect dialog \"Rename\"",
                        "close-dialog => expect-absent dialog \"Rename\"",
                        "click button \"Notify\" => expect-exact-notification All is well");
    }

    @Test
    void tabsLinksFilesAndAnUnknownComponent() throws Exception {
        Converted plan = sameOnReplay("sections", "off", 9, visit -> {
            visit.click("Closed")
                    .click("Payment")
                    .type("Card", "visa")
                    .click("Small print")
                    .button("Agree")
                    .click("Receiver")
                    .type("To", "Bo");
            visit.page().locator("#rating").evaluate("""
                    rating => {
                      rating.stars = 4;
                      rating.dispatchEvent(new CustomEvent('stars-changed'));
                      rating.dispatchEvent(new CustomEvent('praise', {detail: {words: 'fine'}}));
                      rating.$server.tip('Ann', 2);
                    }""");
            visit.rest().link("To the fields").page().goBack();
            visit.see("Small print").link("Files");
            visit.page()
                    .locator("input[type=file]")
                    .setInputFiles(new FilePayload("notes.txt", "text/plain", new byte[300]));
            visit.see("Received notes.txt");
        });

        assertThat(plan.steps()).anyMatch(step -> step.startsWith("back")).anyMatch(step -> step.startsWith("upload"));
        assertThat(plan.notes()).anyMatch(note -> note.matches("entry \\d+: fire-event praise .*"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"websocket", "long-polling"})
    void aPushedChangeIsWaitedFor(String push) throws Exception {
        Converted plan =
                sameOnReplay("push", push, 2, visit -> visit.button("Start job").see("Job 1 is done"));

        assertThat(plan.steps()).containsSubsequence("click button \"Start job\"", "wait-for-exact-text Job * is done");
        assertThat(plan.text()).doesNotContain("websocket", "long-polling");
    }

    private Converted sameOnReplay(String route, String push, int atLeastLines, Consumer<Visit> gestures)
            throws Exception {
        return SameJournal.onReplay(build(), route, push, atLeastLines, gestures);
    }
}
