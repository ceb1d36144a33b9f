package dev.proofload.vaadin;

import static dev.proofload.vaadin.FakeApp.BODY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import dev.proofload.net.ExchangeStats;
import dev.proofload.net.NetFailure;
import dev.proofload.vaadin.protocol.FailureKind;
import dev.proofload.vaadin.protocol.Transport.Purpose;
import dev.proofload.vaadin.protocol.VaadinFailure;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VaadinUserTest {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private final FakeApp app = new FakeApp();
    private final VaadinUser user =
            new VaadinUser(app, new UserSettings(URI.create("http://127.0.0.1/ctx"), true, 1), name -> null);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            200 | {'meta':{'sessionExpired':true}}                                   | SESSION_EXPIRED | sessionExpired
            200 | for(;;);[{'syncId':-1,'changes':{},'meta':{'appError':{'caption':'Oops'}}}] | APP_ERROR | Oops
            200 | <html><title>Bad gateway</title></html>                            | BAD_REPLY       | an HTML page: "Bad gateway"
            200 | for(;;);[{'syncId':3,'chan                                         | BAD_REPLY       | complete Vaadin message
            503 | busy                                                               | HTTP_STATUS     | HTTP 503
            """)
    void badReplyFailsTheStepAndClosesThePage(int status, String body, FailureKind kind, String words) {
        openWithSave();
        run("click", "Save", "");
        app.canned = FakeApp.reply(status, body);

        assertThat(fails(kind, "click", "Save", "").reason()).contains(words);
        fails(FailureKind.NO_PAGE, "click", "Save", "");
    }

    @Test
    void timeoutIsToldFromARefusedConnection() {
        app.broken = new NetFailure(NetFailure.Kind.TIMEOUT, "No reply", false, ExchangeStats.NONE, null);
        fails(FailureKind.TIMEOUT, "open", "", "");
        app.broken = new NetFailure(NetFailure.Kind.CONNECTION_REFUSED, "Refused", true, ExchangeStats.NONE, null);
        assertThat(fails(FailureKind.CONNECTION, "open", "", "")).hasCause(app.broken);
    }

    @Test
    void buttonInAHiddenLayoutFailsUntilItIsShown() {
        int layout = app.put(app.add(BODY, "div"), 0, "visible", false);
        app.button(layout, "Save");
        run("open", "", "");

        fails(FailureKind.HIDDEN, "click", "Save", "");
        run("expect-absent", "Save", "");
        app.put(layout, 0, "visible", true);
        user.perform(TIMEOUT, BackgroundTask.POLL);
        run("click", "Save", "");
        fails(FailureKind.EXPECTATION, "expect-absent", "Save", "");
    }

    @Test
    void doubleClickSendsBothItsClicks() {
        app.listen(app.listen(app.captioned(BODY, "vaadin-button", "Pay"), "click", "event.detail"), "dblclick");
        run("open", "", "");

        run("double-click", "Pay", "");

        assertThat(app.lastBody()).containsSubsequence("'event.detail':1", "'event.detail':2", "'dblclick'");
    }

    @Test
    void gridIsSortedBySeveralColumnsOrByNone() {
        int grid = app.add(BODY, "vaadin-grid");
        app.offer(grid, "sortersChanged");
        for (String name : List.of("City", "Name")) {
            Map<String, Integer> column = Map.of("@v-node", app.add(grid, "vaadin-grid-column"));
            app.script(
                    Map.of("@v-node", grid),
                    column,
                    name,
                    true,
                    name,
                    "$0.$connector.setHeaderRenderer($1, { content: $2, showSorter: $3, sorterPath: $4 })");
        }
        run("open", "", "");

        run("sort", "", "Name desc >> City");
        assertThat(app.lastBody()).contains("[[{'path':'Name','direction':'desc'},{'path':'City','direction':'asc'}]]");
        run("sort", "", "none");
        assertThat(app.lastBody()).contains("'templateEventMethodArgs':[[]]");
        fails(FailureKind.NO_MATCH, "sort", "", "Name >> Age");
    }

    @Test
    void repeatedCaptionMeansTheOneInTheDialog() {
        app.button(BODY, "Delete");
        int inDialog = app.button(app.add(BODY, "vaadin-dialog", "opened", true), "Delete");
        run("open", "", "");

        run("click", "Delete", "");

        assertThat(app.lastBody()).contains("'node':" + inDialog + ",'event':'click'");
    }

    @Test
    void plainLoginSendsThePasswordButNeverShowsIt() {
        app.listen(app.add(BODY, "vaadin-text-field", "label", "User"), "change", "}value");
        app.listen(app.add(BODY, "vaadin-password-field", "label", "Password"), "change", "}value");
        app.button(BODY, "Sign in");
        run("open", "", "");
        user.useAccount("ada", "s3cret");

        VaadinFailure refused = fails(FailureKind.LOGIN_REFUSED, "log-in", "", "");

        assertThat(refused.getMessage()).contains("\"ada\"", "********").doesNotContain("s3cret");
        assertThat(app.sent).anyMatch(sent -> String.valueOf(sent.body()).contains("s3cret"));
        assertThat(app.sent).noneMatch(sent -> String.valueOf(sent.shownBody()).contains("s3cret"));
    }

    @Test
    void loginByEventPassesOnceTheOverlayCloses() {
        int overlay = app.listen(app.add(BODY, "vaadin-login-overlay", "opened", true), "login");
        run("open", "", "");
        user.useAccount("ada", "s3cret");
        app.put(overlay, 1, "opened", false);

        run("log-in", "", "");

        assertThat(app.lastBody()).contains("'event.detail.password':'s3cret'");
        assertThat(app.sent.get(app.sent.size() - 1).shownBody()).doesNotContain("s3cret");
    }

    @Test
    void notificationOfAnEarlierActionDoesNotCount() {
        openWithSave();
        app.add(BODY, "vaadin-notification", "opened", true, "text", "Order 1 saved");
        run("click", "Save", "");
        run("expect-notification", "", "saved");

        run("click", "Save", "");

        fails(FailureKind.EXPECTATION, "expect-notification", "", "saved");
    }

    @Test
    void notificationIsClosedWhenItsTimeIsUp() {
        app.listen(app.add(BODY, "vaadin-notification", "opened", true, "duration", 1), "opened-changed", "}opened");
        run("open", "", "");
        await().pollInSameThread().until(() -> user.dueTask() != null);

        user.perform(TIMEOUT, BackgroundTask.CLOSE_NOTIFICATION);

        assertThat(app.lastBody()).contains("'property':'opened','value':false");
    }

    @Test
    void userWhoNeverPausesStillSendsHeartbeats() {
        openWithSave();

        await().pollInSameThread().untilAsserted(() -> {
            run("click", "Save", "");
            assertThat(app.sent).anyMatch(sent -> sent.purpose() == Purpose.HEARTBEAT);
        });
    }

    @Test
    void waitSeesWhatAPollBrings() {
        app.put(BODY, 8, "pollInterval", 5);
        run("open", "", "");
        app.captioned(BODY, "span", "Report ready");

        fails(FailureKind.EXPECTATION, "expect-text", "", "ready");
        run("wait-for-text", "", "ready");
    }

    @Test
    void gapInTheRepliesBringsAResynchronisation() {
        openWithSave();
        app.syncId += 2;

        run("click", "Save", "");

        assertThat(app.lastBody()).contains("'resynchronize':true");
        run("expect-absent", "Save", "");
    }

    @Test
    void awaitedScriptIsAnsweredWithTheCurrentAddress() {
        app.script(channel(7), channel(8), "try{Promise.resolve((function(){return window.location.href})())");

        run("open", "", "items?a=b c");

        assertThat(app.lastBody()).contains("'channel':7,'args':['http://127.0.0.1/ctx/items?a=b%20c']");
    }

    @Test
    void checkboxGroupSendsAllCheckedKeys() {
        int group = app.add(BODY, "vaadin-checkbox-group", "label", "Days", "value", List.of("1"));
        app.listen(group, "value-changed", "}value");
        app.add(group, "vaadin-checkbox", "label", "Monday", "value", "1");
        app.add(group, "vaadin-checkbox", "label", "Friday", "value", "2");
        run("open", "", "");

        run("check", "Friday", "");

        assertThat(app.lastBody()).contains("'value':['1','2']");
        assertThat(run("read", "Days", "")).isEqualTo("Monday, Friday");
    }

    @Test
    void selectSendsTheKeyOfTheLabel() {
        int select = app.listen(app.add(BODY, "vaadin-select", "label", "Size"), "value-changed", "}value");
        app.captioned(app.add(select, "vaadin-select-list-box"), "vaadin-select-item", "Large", "value", "9");
        run("open", "", "");

        run("choose", "Size", "Large");

        assertThat(app.lastBody()).contains("'value':'9'");
        fails(FailureKind.WRONG_TARGET, "type", "Size", "Large");
    }

    @Test
    void confirmDialogIsAnsweredAndClosed() {
        int dialog = app.add(BODY, "vaadin-confirm-dialog", "opened", true, "confirmText", "Delete");
        app.listen(app.listen(dialog, "confirm"), "opened-changed");
        run("open", "", "");

        run("click", "Delete", "");

        assertThat(app.lastBody()).containsSubsequence("'confirm'", "'opened-changed'");
        run("expect-absent", "dialog", "");
    }

    @Test
    void shortcutNeedsItsModifier() {
        app.listen(BODY, "keydown", "['KeyS'].indexOf(event.code) !== -1 && event.getModifierState('Control')");
        run("open", "", "");

        fails(FailureKind.NO_MATCH, "press", "", "S");
        run("press", "", "Control+S");

        assertThat(app.lastBody()).contains("'event.code':'KeyS'");
    }

    @Test
    void buttonInALitCellCallsItsFunctionWithTheRowsKey() {
        int grid = app.add(BODY, "vaadin-grid");
        Map<String, Integer> column = Map.of("@v-node", app.add(grid, "vaadin-grid-column"));
        String template = "<b>${item.name}</b><vaadin-button @click=${edit}>Edit</vaadin-button>";
        app.script(
                "renderer",
                template,
                channel(3),
                List.of(),
                "lr_",
                column,
                "Vaadin.setLitRenderer(this, $0, $1, $2, $3, $4)}).apply($5)");
        List<?> rows = List.of(Map.of("key", "1", "lr_name", "Ada"), Map.of("key", "2", "lr_name", "<Bob>"));
        app.script(Map.of("@v-node", grid), 2, "return $0.$connector.updateSize($1)");
        app.script(Map.of("@v-node", grid), 0, rows, "return $0.$connector.set($1,$2)");
        run("open", "", "");

        fails(FailureKind.AMBIGUOUS, "click", "Edit", "");
        run("click", "row ~\"<Bob>\" >> Edit", "");

        assertThat(app.lastBody()).contains("'channel':3,'args':['edit','2',[]]");
    }

    private static Map<String, ?> channel(int number) {
        return Map.of("@v-return", List.of(BODY, number));
    }

    private void openWithSave() {
        app.button(BODY, "Save");
        run("open", "", "");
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
