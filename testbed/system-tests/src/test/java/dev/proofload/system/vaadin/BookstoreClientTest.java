package dev.proofload.system.vaadin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.proofload.system.harness.Demos;
import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.BackgroundTask;
import dev.proofload.vaadin.Step;
import dev.proofload.vaadin.UserSettings;
import dev.proofload.vaadin.VaadinUser;
import dev.proofload.vaadin.protocol.FailureKind;
import dev.proofload.vaadin.protocol.Transport.Purpose;
import dev.proofload.vaadin.protocol.VaadinFailure;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The client against a real Vaadin server, under a servlet path and with controls that the steps do not name. */
class BookstoreClientTest {
    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    private final LoggedTransport transport = new LoggedTransport(LoggedTransport.CLIENT);
    private VaadinUser user;

    @BeforeEach
    void openLoginPage() {
        int port = Demos.shared(
                        "bookstore",
                        "--vaadin.url-mapping=/shop/*",
                        "--bookstore.poll-interval=300",
                        "--bookstore.extra-controls=true")
                .port("http");
        URI address = URI.create("http://127.0.0.1:" + port + "/shop");
        user = new VaadinUser(transport, new UserSettings(address, true, 1), Map.of("customer", "Elm Press")::get);
        user.useAccount("user900", "book-900");
        run("open", "", "");
    }

    @Test
    void orderIsCreatedAndListed() {
        openEditor();
        run("click", "Choose customer", "");
        run("select-row", "dialog \"Customers\" >> row $customer", "");
        run("click", "Select", "");
        run("expect-value", "Customer", "Elm Press");
        addLine("The Silent Harbour");
        addLine("The Second Garden");
        run("type", "Note", "a \"quoted\" nöte");
        run("click", "Save", "");
        run("expect-notification", "", "saved");
        run("expect-route", "", "orders");

        assertThat(run("read", "row \"Note\"~nöte >> cell \"Customer\"", "")).isEqualTo("Elm Press");
        user.perform(TIMEOUT, BackgroundTask.HEARTBEAT);
        run("log-out", "", "");
        assertThat(user.route()).isEqualTo("login");
    }

    /** This app takes a login without its session's token, so only another password has it refuse one. */
    @Test
    void aRefusalOfAFormWhoseSessionWasLostIsNotBlamedOnThePassword() {
        user.useAccount("user900", "not-the-password");
        transport.clearCookies();

        fails(FailureKind.SESSION_EXPIRED, "log-in", "", "");
    }

    @Test
    void wrongPasswordIsRefusedAndNeverShown() {
        user.useAccount("user900", "not-the-password");

        VaadinFailure failure = fails(FailureKind.LOGIN_REFUSED, "log-in", "", "");

        assertThat(failure.getMessage()).contains("user900").doesNotContain("not-the-password");
        assertThat(transport.sent)
                .noneMatch(sent -> String.valueOf(sent.shownBody()).contains("not-the-password"));
    }

    @Test
    void imagesOnScreenAreLoadedOnce() {
        run("log-in", "", "");
        user.perform(TIMEOUT, BackgroundTask.POLL);

        assertThat(transport.sent)
                .filteredOn(sent -> sent.purpose() == Purpose.IMAGE)
                .hasSize(6);
    }

    @Test
    void saveThatLeavesAFieldInvalidFailsEachTime() {
        openEditor();

        assertThat(fails(FailureKind.INVALID_FIELDS, "click", "Save", "").reason())
                .contains("Choose a customer");
        fails(FailureKind.INVALID_FIELDS, "click", "Save", "");
        run("click", "Add line", "");
    }

    @Test
    void targetsOutOfReachFailByCause() {
        openEditor();
        fails(FailureKind.READ_ONLY, "type", "Customer", "x");
        run("click", "Choose customer", "");

        fails(FailureKind.COVERED, "click", "Save", "");
        fails(FailureKind.DISABLED, "click", "Select", "");
        fails(FailureKind.AMBIGUOUS, "select-row", "row ~Alder", "");
        assertThat(fails(FailureKind.NO_MATCH, "click", "Selekt", "").getMessage())
                .contains("Nearest: button \"Select\"", "dialog \"Customers\"", "Behind the dialog");
    }

    @Test
    void escapeClosesTheDialog() {
        openEditor();
        run("click", "Add line", "");

        run("close-dialog", "", "");

        run("expect-absent", "dialog", "");
        run("click", "Cancel", "");
        assertThat(user.route()).isEqualTo("orders");
    }

    @Test
    void rowsBeyondTheFirstPageAreFetched() {
        openEditor();
        run("click", "Choose customer", "");

        assertThat(run("select-row", "row nth=last", "")).startsWith("Larch Museum");
        assertThat(run("select-row", "", "Alder Books")).startsWith("Alder Books");
        assertThat(run("select-row", "#customers", "Birch Museum")).startsWith("Birch Museum");
        fails(FailureKind.NO_MATCH, "select-row", "row nth=121", "");
        run("type", "Search by name", "Fern Sch");
        assertThat(run("select-row", "row nth=1", "")).startsWith("Fern School");
    }

    @Test
    void optionsAreChosenByPositionAndMissingOnesNamed() {
        openEditor();
        run("click", "Add line", "");

        assertThat(fails(FailureKind.NO_MATCH, "choose", "Product", "The Silent Harbor")
                        .reason())
                .contains("Nearest: \"The Silent Harbour\"");
        String chosen = run("choose-nth", "Product", "77");
        run("click", "OK", "");

        assertThat(run("read", "#lines >> row nth=1 >> cell \"Product\"", "")).isEqualTo(chosen);
    }

    @Test
    void unknownRouteFails() {
        run("log-in", "", "");

        fails(FailureKind.UNKNOWN_ROUTE, "navigate", "", "nowhere");
    }

    @Test
    void waitPollsUntilItsDeadline() {
        run("log-in", "", "");
        Step wait = new Step(Action.WAIT_FOR_TEXT, "", "never shown");

        VaadinFailure failure =
                catchThrowableOfType(VaadinFailure.class, () -> user.perform(Duration.ofSeconds(1), wait));

        assertThat(failure.kind()).isEqualTo(FailureKind.TIMEOUT);
        assertThat(transport.sent).anyMatch(sent -> String.valueOf(sent.body()).contains("ui-poll"));
    }

    private void openEditor() {
        run("log-in", "", "");
        run("click", "Orders", "");
        run("click", "Create", "");
        run("expect-route", "", "orders/*");
    }

    private void addLine(String product) {
        run("click", "Add line", "");
        run("choose", "Product", product);
        run("type", "Quantity", "2");
        run("click", "dialog >> button \"OK\"", "");
        run("expect", "row \"Product\"=\"" + product + "\" \"Quantity\"=2", "");
    }

    private String run(String action, String target, String value) {
        return user.perform(TIMEOUT, new Step(Action.parse(action), target, value));
    }

    private VaadinFailure fails(FailureKind kind, String action, String target, String value) {
        VaadinFailure failure = catchThrowableOfType(VaadinFailure.class, () -> run(action, target, value));
        assertThat(failure).as("the failure of %s %s", action, target).isNotNull();
        assertThat(failure.kind()).as(failure.getMessage()).isEqualTo(kind);
        return failure;
    }
}
