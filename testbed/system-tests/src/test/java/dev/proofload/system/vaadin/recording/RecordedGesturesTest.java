package dev.proofload.system.vaadin.recording;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.microsoft.playwright.Locator;
import dev.proofload.settings.Account;
import dev.proofload.system.vaadin.Gallery;
import dev.proofload.system.vaadin.GalleryBuild;
import dev.proofload.system.vaadin.LoggedTransport;
import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.Step;
import dev.proofload.vaadin.UserSettings;
import dev.proofload.vaadin.VaadinUser;
import dev.proofload.vaadin.browser.FirstVisits;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Gestures and scripts whose effect lies in the browser, recorded in Chromium and replayed as another user. */
class RecordedGesturesTest {
    GalleryBuild build() {
        return GalleryBuild.VAADIN_24;
    }

    @Test
    void aClickKeepsItsCell() throws Exception {
        Converted plan = SameJournal.onReplay(build(), "cells", "off", 16, visit -> {
            visit.click("Lyon").click("Desk 1").click("Person 3");
            visit.text("Cork").dblclick();
            visit.rest().rightClick("6 coins").click("Copy price");
            visit.click("Lamp")
                    .type("Note", "Fragile")
                    .button("Track")
                    .click("Books")
                    .button("Track");
            visit.rightClick("Tea").click("Copy drink");
            visit.inRow("Aisle", visit.page().locator("#seats vaadin-checkbox"));
            visit.click("Window").button("Hold");
        });
        assertThat(plan.steps()).noneMatch(step -> step.contains("fire-event") || step.contains("call-method"));
    }

    @Test
    void theServerMovesThroughHistoryAndUsesStorage() throws Exception {
        Converted plan = SameJournal.onReplay(build(), "browser", "off", 16, visit -> {
            visit.link("First").link("Second").button("Back").see("At the first");
            visit.button("Forward").see("At the second").button("Two back").see("At the cover");
            visit.page().goForward();
            visit.see("At the first").button("Recall").type("Colour", "teal").button("Remember");
            visit.page().reload();
            visit.see("At the first")
                    .button("Recall")
                    .button("Forget")
                    .button("Clear")
                    .button("Recall");
        });
        assertThat(plan.steps()).noneMatch(step -> step.startsWith("back"));
    }

    @Test
    void aSessionEndedByHandReloadsThePage() throws Exception {
        SameJournal.onReplay(build(), "browser/second", "off", 2, (visit, person) -> {
            visit.page()
                    .waitForRequest(
                            request -> request.url().contains("v-r=init"),
                            () -> visit.text("Leave").click());
            visit.seeLogin().logIn(person);
        });
    }

    @Test
    void aDraftSurvivesAReloadAndAsksBeforeItIsLeft() throws Exception {
        SameJournal.onReplay(build(), "", "off", 1, visit -> {
            visit.page().navigate(visit.page().url().replaceFirst("[^/]*$", "draft"));
            visit.type("Draft", "Dear Ann").page().reload();
            visit.see("Draft").link("Home").button("Stay");
            visit.link("Home").button("Leave").see("Welcome");
        });
    }

    @Test
    void messagesAreSentAndRead() throws Exception {
        Converted plan = SameJournal.onReplay(build(), "chat", "off", 2, visit -> {
            Locator input = visit.page().locator("vaadin-message-input textarea");
            input.fill("Where is my parcel");
            visit.button("Send").button("Go on").button("Reword");
            input.fill("Thank you");
            visit.press("Enter").button("Start over");
        });
        assertThat(plan.steps()).noneMatch(step -> step.contains("fire-event"));
    }

    @Test
    void popoversOpenAndKeysReachTheirListener() throws Exception {
        SameJournal.onReplay(build(), "popups", "off", 11, visit -> {
            visit.button("Account").see("Three new letters").button("Mark as read");
            visit.button("Account").see("Three new letters").press("Escape");
            visit.text("Help").hover();
            visit.see("Open the manual").button("Open the manual").press("Escape");
            visit.rightClick("Canvas").click("Paste");
            visit.button("Ask").click("Send it now?").press("Enter");
            visit.button("Addresses").input("Home").fill("Quay");
            visit.press("Enter").input("Work").fill("Mill Lane");
            visit.press("Enter").button("Done");
        });
    }

    @Test
    void cardsAndRowsAreDragged() throws Exception {
        Converted plan = SameJournal.onReplay(build(), "board", "off", 5, visit -> {
            visit.drag("Review", "Done", 0).drag("Anthem", "Intro", -8).drag("Intro", "Ballad", 8);
            visit.drag("Ballad", "Bin", 0);
        });
        assertThat(plan.steps()).noneMatch(step -> step.contains("fire-event"));
    }

    @Test
    void aButtonInALinkDownloads() throws Exception {
        Converted plan = SameJournal.onReplay(build(), "media", "off", 1, visit -> {
            visit.page().waitForDownload(() -> visit.button("Export")).path();
            visit.page().waitForDownload(() -> visit.link("Price list")).path();
            visit.button("Show the logo");
        });
        assertThat(plan.steps()).anyMatch(step -> step.matches("download .*Export.*"));
        assertThat(plan.text()).containsPattern("name=\"returningUsers\">[^<]*80");
        assertThat(filesOfAFirstVisit()).isEqualTo(filesIn(plan.file().resolveSibling("media-off.har")));
    }

    private Set<String> filesOfAFirstVisit() {
        LoggedTransport transport = new LoggedTransport(LoggedTransport.CLIENT);
        UserSettings settings = new UserSettings(Gallery.shared(build()).address(), true, 1);
        try (VaadinUser user = new VaadinUser(transport, settings, name -> null)) {
            Account account = Gallery.newAccount();
            user.useAccount(account.username(), account.password());
            user.setFirstVisits(new FirstVisits(0));
            user.perform(Duration.ofMinutes(1), new Step(Action.OPEN, "", "media"), new Step(Action.LOG_IN, "", ""));
        }
        return scriptsAndStyles(transport.sent.stream().map(request -> request.url()));
    }

    private static Set<String> filesIn(Path har) throws IOException {
        return scriptsAndStyles(new ObjectMapper()
                .readTree(har.toFile()).at("/log/entries").findValuesAsText("url").stream()
                        .map(URI::create));
    }

    private static Set<String> scriptsAndStyles(Stream<URI> requests) {
        return requests.map(URI::getPath)
                .filter(path -> path.matches(".*\\.(js|css)"))
                .collect(Collectors.toSet());
    }
}
