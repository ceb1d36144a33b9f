package dev.proofload.system.vaadin;

import static dev.proofload.testing.Plans.element;
import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.users;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proofload.testing.Engine;
import dev.proofload.testing.Engine.Outcome;
import dev.proofload.vaadin.browser.FirstVisits;
import dev.proofload.vaadin.jmeter.VaadinStep;
import dev.proofload.vaadin.protocol.FailureKind;
import dev.proofload.vaadin.protocol.Transport.Purpose;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

/** What a browser does beside sending a person's clicks, and what it refuses. The gallery's listeners are the witness. */
class BrowserBehaviourTest {
    private final Gallery gallery = Gallery.shared(build());

    GalleryBuild build() {
        return GalleryBuild.VAADIN_24;
    }

    private GalleryUser at(String route) {
        return at(route, "sound");
    }

    private GalleryUser at(String route, String fault) {
        return new GalleryUser(
                gallery, Gallery.account(fault + Gallery.newAccount().username()), route);
    }

    @Test
    void aRowThatCannotBeSelectedFailsTheStep() {
        try (GalleryUser user = at("cells")) {
            assertThat(user.fails(FailureKind.DISABLED, "select-row | #cells | Person 3"))
                    .contains("cannot be selected");
            user.fails(FailureKind.DISABLED, "select-row | #seats | Middle");
            assertThat(user.fails(FailureKind.WRONG_TARGET, "select-row | #menus | Tea"))
                    .contains("has no selection");
            user.run("""
                    select-row | #seats | Window
                    select-row | #seats | Aisle
                    select-row | #cells >> row "Person 2" >> cell "City"
                    """);
            assertThat(user.journal())
                    .containsExactly(
                            "seats=[Window]",
                            "seats=[Aisle, Window]",
                            "focused=city",
                            "selected=Person 2",
                            "clicked=Person 2 city");
        }
    }

    @Test
    void aComponentThatLeavesAGestureToItsGridStandsForItsCell() {
        try (GalleryUser user = at("grid")) {
            user.run("""
                    context-menu | row "Person 3" >> Greet | Archive
                    select-row | row "Person 4" >> Greet
                    """);
            assertThat(user.journal()).containsExactly("archive=Person 3", "selected=Person 4");
        }
    }

    @Test
    void theReportCountsUnknownScripts() throws Exception {
        Outcome run = Engine.run(
                plan(
                        GalleryPlansTest.session(gallery, Gallery.newAccount()),
                        users(
                                GalleryPlansTest.logIn("browser"),
                                element(new VaadinStep(), "Measure", "action=click", "target=Measure"))),
                "threadCount=2",
                "rampUpPeriod=0",
                "loops=1",
                "proofload.smoke=true");

        assertThat(run.verdict()).as(run.console()).isEqualTo("pass");
        assertThat(run.summary().at("/vaadin/unknownScripts").asInt()).isEqualTo(2);
        assertThat(run.console()).contains("vaadin-unknown-scripts", "'CSS.supports()' (2)");
        // A session without the field has only returning users: the shell, its redirect, init and the view.
        assertThat(run.summary().at("/vaadin/steps/open/requests").asDouble()).isEqualTo(4);
    }

    @Test
    void detailsAreShownOnlyWhileTheirRowIsOpen() {
        try (GalleryUser user = at("cells")) {
            user.run("""
                    expect-absent | button "Track"
                    click | #parcels >> row "Lamp"
                    expect-text | #parcels >> row "Lamp" >> cell "Details" | Lamp left the depot
                    click | #parcels >> row "Lamp" >> button "Track"
                    click | #parcels >> row "Lamp"
                    expect-absent | button "Track"
                    """);
            assertThat(user.journal()).containsExactly("tracked=Lamp");
        }
    }

    @Test
    void aClosedPopoverShowsNothing() {
        try (GalleryUser user = at("popups")) {
            user.fails(FailureKind.EXPECTATION, "expect-text || Three new letters");
            user.fails(FailureKind.HIDDEN, "click | Mark as read");
            user.fails(FailureKind.HIDDEN, "expect | Open the manual");
            user.run("""
                    click | Account
                    expect-text || Three new letters
                    click | Open the manual
                    expect-absent | Mark as read
                    """);
            assertThat(user.journal()).containsExactly("account=true", "account=false", "manual=opened");
        }
    }

    @Test
    void theFirstViewKnowsTheWindow() {
        try (GalleryUser user = at("browser")) {
            assertThat(user.journal()).contains("window=wide with a zone");
        }
    }

    @Test
    void aPlainBackAfterTheAppsOwnIsTheSameMove() {
        try (GalleryUser user = at("browser")) {
            user.run("""
                    click | First
                    click | Second
                    click | Back
                    expect-route || browser/first
                    back
                    expect-route || browser/first
                    forward
                    click | Back
                    back || 1
                    expect-route || browser
                    forward || 2
                    expect-text || At the second
                    """);
            user.fails(FailureKind.NO_PAGE, "forward");
        }
    }

    @Test
    void aLogoutCanReloadTheAddressThatItLeft() {
        try (GalleryUser user = at("browser/second")) {
            user.run("log-out | Leave | reload\nlog-in\nexpect-route || browser/second");
            user.run("log-out | Leave\nlog-in\nexpect-route");
            assertThat(user.journal()).filteredOn("entered=second"::equals).hasSize(2);
        }
    }

    @Test
    void aNewSessionHasAnEmptyStorage() {
        try (GalleryUser user = at("browser")) {
            user.run("type | Colour | teal\nclick | Remember\nreload\nclick | Recall");
            user.user.reset();
            user.run("open || browser\nlog-in\nclick | Recall");
            assertThat(user.journal()).containsSubsequence("local=teal", "local=null");
        }
    }

    @Test
    void anUnknownScriptIsCountedAndNamedByALaterFailure() {
        try (GalleryUser user = at("browser")) {
            user.run("click | Measure");
            assertThat(user.user.takeWork().unknownScripts()).containsExactly("CSS.supports()");
            assertThatThrownBy(() -> user.run("expect-text || Grids work"))
                    .hasMessageContaining(
                            "scripts that only a browser can run, which may be the cause: CSS.supports()");
        }
    }

    @Test
    void noScriptOfVaadinsOwnComponentsIsUnknown() {
        try (GalleryUser user = at("")) {
            for (String route :
                    "choices fields files grid overlays sections tables tree draft cells chat popups board media"
                            .split(" ")) {
                user.run("open || " + route);
            }
            user.run(
                    "open || overlays\nclick | Notify\nclick | Rename\nclose-dialog\ncontext-menu | Sticky note | Copy\nclick | Delete");
            assertThat(user.user.takeWork().unknownScripts()).isEmpty();
        }
    }

    @Test
    void messagesAreOnScreen() {
        try (GalleryUser user = at("chat");
                GalleryUser unanswered = at("chat", "mute")) {
            user.run("""
                    send-message || Hello
                    expect-text || Visitor Hello Help desk We are looking into it
                    click | Go on
                    expect-text || How can we help today?
                    click | Reword
                    expect | Good morning
                    click | Start over
                    expect-absent | Hello
                    """);
            unanswered.run("send-message || Hello");
            unanswered.fails(FailureKind.EXPECTATION, "expect-text || We are looking into it");
        }
    }

    @Test
    void aDragNeedsASourceAndATargetThatAllowIt() {
        try (GalleryUser user = at("board")) {
            user.fails(FailureKind.WRONG_TARGET, "drag | Pinned");
            user.fails(FailureKind.WRONG_TARGET, "drag | row \"Encore\"");
            assertThat(user.fails(FailureKind.WRONG_TARGET, "drop | Done")).contains("nothing is being dragged");
            user.run("drag | Write\ndrop\ndrag | Write");
            assertThat(user.fails(FailureKind.WRONG_TARGET, "drop | Gallery")).contains("takes no drops");
            user.run("drag | row \"Anthem\"");
            assertThat(user.fails(FailureKind.WRONG_TARGET, "drop | row \"Intro\""))
                    .contains("above or below");
            assertThat(user.journal()).containsExactly("released=Write NONE");
        }
    }

    @Test
    void aMissingImageOrFileFailsItsStep() {
        try (GalleryUser user = at("media");
                GalleryUser unlucky = at("media", "missing")) {
            user.run("download | Price list | Coffee\nclick | Show the logo\nclick | Export");
            assertThat(user.journal()).containsExactly("download=statement.txt");
            // Vaadin 24 sends the app's page in its place.
            assertThatThrownBy(() -> unlucky.run("download | Price list"))
                    .hasMessageContaining(build() == GalleryBuild.VAADIN_24 ? "has no file" : "HTTP 404");
            assertThat(unlucky.fails(FailureKind.HTTP_STATUS, "click | Show the logo"))
                    .contains("logo.svg answered HTTP 404");
        }
    }

    @Test
    void onlyAFirstVisitLoadsScriptsAndStylesAndEachOfThemOnce() {
        try (GalleryUser user =
                new GalleryUser(gallery, Gallery.newAccount(), gallery.address(), LoggedTransport.CLIENT)) {
            user.user.setFirstVisits(new FirstVisits(50));
            user.run("open || media\nlog-in\nreload");
            assertThat(assets(user))
                    .doesNotHaveDuplicates()
                    .contains("media.css", "media.js")
                    .anyMatch(name -> name.startsWith("generated-flow-imports"))
                    .anyMatch(name -> name.startsWith("FlowClient"))
                    .noneMatch(name -> name.startsWith("chunk-"));

            user.transport.sent.clear();
            user.user.reset();
            user.run("open || media\nlog-in");
            assertThat(assets(user)).isEmpty();
        }
    }

    private static List<String> assets(GalleryUser user) {
        return user.transport.sent.stream()
                .filter(request -> request.purpose() == Purpose.SCRIPT || request.purpose() == Purpose.STYLE)
                .map(request -> StringUtils.substringAfterLast(request.url().getPath(), "/"))
                .toList();
    }

    @Test
    void anExceptionInTheLogIsSeen() {
        try (GalleryUser user = at("sections")) {
            user.run("call-method | #rating | tip");
            assertThat(Gallery.takeExceptions()).isNotEmpty();
        }
    }
}
