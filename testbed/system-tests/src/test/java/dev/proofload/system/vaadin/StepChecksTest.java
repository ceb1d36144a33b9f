package dev.proofload.system.vaadin;

import static dev.proofload.testing.Plans.element;
import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.transaction;
import static dev.proofload.testing.Plans.users;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.settings.Account;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Engine.Outcome;
import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.Step;
import dev.proofload.vaadin.jmeter.VaadinSession;
import dev.proofload.vaadin.jmeter.VaadinStep;
import dev.proofload.vaadin.protocol.FailureKind;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks on grids and notifications, and what a step is charged with. A word in the account's name plants a fault. */
class StepChecksTest {
    private Gallery gallery;
    private Account account;

    GalleryBuild build() {
        return GalleryBuild.VAADIN_24;
    }

    @BeforeEach
    void start() {
        Engine.boot();
        gallery = Gallery.shared(build());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSearchIsInNeitherTheStepsTimeNorTheTransactions(boolean asParent) throws Exception {
        Outcome run = run(
                "crowded-slow",
                "",
                1,
                transaction("Check", asParent, step("Ping", "click", "Ping", "checks=expect: row \"Chore 499\"")),
                transaction("Act", asParent, step("Finish", "click", "row \"Chore 300\" >> Finish")));

        JsonNode ping = run.summary().at("/vaadin/steps/Ping");
        long pages = gallery.journal(account.username()).stream()
                .takeWhile(line -> !line.startsWith("page=500"))
                .filter(line -> line.startsWith("page="))
                .count();
        assertThat(run.verdict()).as(run.console()).isEqualTo("pass");
        assertThat(ping.path("requests").asDouble()).isEqualTo(1);
        assertThat(ping.path("searchRequests").asDouble()).isGreaterThanOrEqualTo(pages);
        assertThat(ping.path("searchTime").asDouble())
                .isGreaterThan(100.0 * pages)
                .isGreaterThan(800);
        for (String label : List.of("Ping", "Check")) {
            assertThat(run.label(label).path("max").asDouble())
                    .isLessThan(ping.path("searchTime").asDouble());
        }
        assertThat(run.label("Act").path("max").asDouble())
                .isLessThan(run.summary().at("/vaadin/steps/Finish/searchTime").asDouble());
        assertThat(run.findingCodes()).contains("vaadin-page-search");
        assertThat(run.console()).contains("Filter first");
        assertThat(run.folder().path().resolve("report.md")).content().contains("Requests per step");
    }

    @ParameterizedTest
    @CsvSource({
        "fail, '', '', fail, ''",
        "'', '', '', pass, vaadin-error-notification",
        "fail, expect-notification: archive, '', pass, vaadin-error-notification",
        "fail, expect-exact-notification: Nothing to *, '', pass, ''",
        "fail, '', Nothing to archive, pass, ''",
        "fail, expect-exact-notification: archive, '', fail, ''"
    })
    void anErrorNotificationMustBeExpected(String rule, String check, String later, String verdict, String finding)
            throws Exception {
        Outcome run = run(
                "",
                rule,
                1,
                step("Archive", "click", "Archive", "checks=" + check),
                later.isEmpty()
                        ? step("Look", "expect", "grid")
                        : step("Look", "expect-notification", "", "value=" + later));

        assertThat(run.verdict()).as(run.console()).isEqualTo(verdict);
        assertThat(String.join(
                        "",
                        run.findingCodes().stream()
                                .filter(code -> code.startsWith("vaadin"))
                                .toList()))
                .isEqualTo(finding);
    }

    @Test
    void aVariablesValueCannotAddOrSplitACheck() throws Exception {
        use("");
        Outcome run = Engine.run(
                plan(
                        GalleryPlansTest.session(gallery, account),
                        users(
                                GalleryPlansTest.logIn("tasks"),
                                step(
                                        "Type",
                                        "type",
                                        "Filter",
                                        "value=${__P(text)}",
                                        "checks=expect-value: Filter | ${__P(text)}"))),
                "loops=1",
                "threadCount=1",
                "proofload.smoke=true",
                "text=a | b\nexpect: nothing");

        assertThat(run.verdict()).as(run.console()).isEqualTo("pass");
    }

    @Test
    void aChangeThatNoneOfManyUsersEverSeesFailsTheRun() throws Exception {
        Object[] finish = {step("Finish", "click", "row nth=1 >> Finish", "checks=expect-row-changed: row nth=1")};

        assertThat(run("", "", 4, finish).findingCodes()).noneMatch(code -> code.startsWith("vaadin"));
        assertThat(run("unfinished", "", 2, finish).findingCodes()).contains("vaadin-check-undecided");
        Outcome never = run("unfinished", "", 4, finish);
        assertThat(never.findingCodes()).contains("vaadin-row-never-changed");
        assertThat(never.verdict()).isEqualTo("fail");
    }

    @Test
    void removingByPositionIsSaid() throws Exception {
        Object[] delete = {
            step("Delete", "click", "row nth=2 >> Delete", "checks=expect-row-gone: row nth=2\nexpect-row-count: -1")
        };

        Outcome healthy = run("", "", 1, delete);
        assertThat(healthy.verdict()).as(healthy.console()).isEqualTo("pass");
        assertThat(healthy.findingCodes()).contains("vaadin-removed-by-position");
        assertThat(run("undeleted", "", 1, delete).console()).contains("still shown: row \"2\" \"Buy nails\"");
    }

    @Test
    void aGridIsCountedAndReadToItsEnd() {
        try (GalleryUser user = new GalleryUser(gallery, use("crowded"), "tasks")) {
            user.run("expect-row-count || 503\nexpect-row-count | grid | >= 500");
            assertThat(user.fails(FailureKind.EXPECTATION, "expect-row-count || < 503"))
                    .contains("has 503");
            user.run("sort || Cost desc\nexpect-sorted || Cost desc");
            user.user.takeWork();
            user.run("expect-sorted || Cost desc loaded\nexpect-every-row | row \"State\"=\"Open\" | loaded");
            assertThat(user.run("read | row nth=1 >> cell \"Title\"")).isEqualTo("Mend the roof");
            assertThat(user.user.takeWork().sent().searchRequests()).isZero();
            assertThat(user.fails(FailureKind.EXPECTATION, "expect-every-row | row \"State\"=\"Open\""))
                    .contains("Buy nails");
            user.run("type | Filter | Chore 4\nexpect-every-row | row \"Title\"~\"Chore 4\"\nexpect-row-count || 111");
            user.run("type | Filter | none\nexpect-row-count || 0");
            user.fails(FailureKind.EXPECTATION, "expect-every-row | row \"State\"=\"Open\"");
        }
        try (GalleryUser user = new GalleryUser(gallery, use("unsorted"), "tasks")) {
            user.run("sort || Cost");
            assertThat(user.fails(FailureKind.EXPECTATION, "expect-sorted || Cost"))
                    .contains("\"$90.00\" comes before \"$5.00\"");
        }
    }

    @Test
    void componentsOutsideGridsAreCounted() {
        try (GalleryUser user = new GalleryUser(gallery, use(""), "lines")) {
            Step oneMore = new Step(Action.EXPECT_COUNT, "button \"Remove\"", "+1");

            user.user.perform(GalleryUser.TIMEOUT, new Step(Action.CLICK, "Invite", ""), oneMore);

            user.run("expect-count | Guest | 4");
            assertThatThrownBy(
                            () -> user.user.perform(GalleryUser.TIMEOUT, new Step(Action.CLICK, "Append", ""), oneMore))
                    .hasMessageContaining("from 4 to 4");
        }
    }

    @Test
    void oneCellOfTheChosenRowIsRead() {
        try (GalleryUser user = new GalleryUser(gallery, use(""), "grid")) {
            user.run("select-row | row nth=random");

            assertThat(user.journal())
                    .containsExactly("selected=" + user.run("read | row selected=true >> cell \"Name\""));
        }
    }

    @Test
    void aListenersExceptionIsFoundInTheServersLog() throws Exception {
        Outcome run = Engine.run(
                plan(
                        GalleryPlansTest.session(gallery, use("throwing")),
                        users(GalleryPlansTest.logIn("tasks"), step("Ping", "click", "Ping"))),
                "threadCount=3",
                "rampUpPeriod=0",
                "loops=1",
                "proofload.smoke=true",
                "serverLog=" + gallery.logFile());

        assertThat(run.total().path("errors").asInt()).isZero();
        assertThat(run.verdict()).isEqualTo("fail");
        assertThat(run.summary().at("/serverLog/exceptions").asInt())
                .as(gallery.log())
                .isEqualTo(3);
        assertThat(run.summary().at("/serverLog/groups/0/count").asInt()).isEqualTo(3);
        assertThat(run.console()).contains("IllegalStateException: Planted fault");
    }

    private Account use(String words) {
        account = Gallery.account(words + "-" + Gallery.newAccount().username());
        return account;
    }

    private Outcome run(String words, String errorRule, int users, Object... steps) throws Exception {
        VaadinSession session = GalleryPlansTest.session(gallery, use(words));
        session.setProperty("errorNotifications", errorRule, "");
        return Engine.run(
                plan(session, users(ArrayUtils.insert(0, steps, GalleryPlansTest.logIn("tasks")))),
                "threadCount=" + users,
                "rampUpPeriod=0",
                "loops=1",
                "proofload.smoke=true");
    }

    private static VaadinStep step(String name, String action, String target, String... more) {
        return element(element(new VaadinStep(), "", "action=" + action, "target=" + target), name, more);
    }
}
