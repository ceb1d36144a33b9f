package dev.proofload.vaadin;

import static dev.proofload.vaadin.FakeApp.BODY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import dev.proofload.vaadin.protocol.FailureKind;
import dev.proofload.vaadin.protocol.VaadinFailure;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** Jmix's components, on replies scripted from its source. */
class JmixTest {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private final FakeApp app = new FakeApp();
    private final VaadinUser user =
            new VaadinUser(app, new UserSettings(URI.create("http://127.0.0.1/"), true, 1), name -> null);

    @Test
    void loginFormTakesItsEventAndLogoutAnswersItsScriptFirst() {
        int form = app.listen(app.add(BODY, "jmix-login-form"), "login");
        run("open", "", "");
        user.useAccount("ada", "s3cret");
        app.put(form, 0, "visible", false);
        app.button(BODY, "Log out");
        run("log-in", "", "");
        assertThat(app.lastBody()).contains("'event.detail.username':'ada'");
        app.script(
                channel(4),
                channel(5),
                "try{Promise.resolve((function(){window.removeEventListener('beforeunload', f)})())");
        app.thenReply(() -> app.script("/", "_self", "window.open($0, $1)"));
        run("log-out", "", "");
        assertThat(app.sent)
                .extracting(sent ->
                        sent.purpose() + " " + String.valueOf(sent.body()).contains("\"channel\":4"))
                .containsSubsequence("UIDL true", "PAGE false");
    }

    @Test
    void menuItemIsClickedByTheIdOfItsListItem() {
        int link = app.add(app.put(app.add(BODY, "li"), 3, "id", "User.list"), "a");
        app.captioned(app.put(app.put(link, 3, "href", "users"), 3, "router-link", ""), "span", "Users");
        run("open", "", "");
        run("click", "#User.list", "");
        assertThat(app.lastBody()).contains("'route':'users'", "'trigger':'link'");
    }

    @Test
    void valuePickerIsFilledThroughItsButtonAndNotByTyping() {
        int picker = app.listen(
                app.add(BODY, "jmix-value-picker", "label", "Customer", "value", "Ada"), "value-changed", "}value");
        int lookup =
                app.listen(app.put(app.add(picker, "jmix-value-picker-button"), 3, "id", "entity_lookup"), "click");
        run("open", "", "");
        assertThat(run("read", "Customer", "")).isEqualTo("Ada");
        assertThatThrownBy(() -> run("type", "Customer", "Bob")).hasMessageContaining("ignores typing");
        run("click", "Customer >> #entity_lookup", "");
        assertThat(app.lastBody()).contains("'node':" + lookup + ",'event':'click'");
    }

    @Test
    void comboBoxPickerTakesTheCallsOfAComboBox() {
        int picker = app.listen(app.add(BODY, "jmix-combo-box-picker", "label", "City"), "value-changed", "}value");
        app.offer(picker, "setViewportRange");
        run("open", "", "");
        app.script(node(picker), 1, "return $0.$connector.updateSize($1)");
        app.script(
                node(picker),
                0,
                List.of(Map.of("key", "7", "label", "Cork")),
                "",
                "return $0.$connector.set($1,$2,$3)");
        run("choose", "City", "Cork");
        assertThat(app.lastBody()).contains("'property':'value','value':'7'");
    }

    @Test
    void switchAndPagingButtonAreFoundWithoutCaptions() {
        app.listen(app.add(BODY, "jmix-switch", "label", "Active"), "checked-changed", "}checked");
        int next = app.styled(app.listen(app.add(BODY, "vaadin-button"), "click"), "next");
        run("open", "", "");
        run("check", "Active", "");
        assertThat(app.lastBody()).contains("'property':'checked','value':true");
        run("click", "class=next", "");
        assertThat(app.lastBody()).contains("'node':" + next);
    }

    @Test
    void exceptionDialogFailsTheStepAndAnAlertIsANotification() {
        app.button(BODY, "Save");
        run("open", "", "");
        app.captioned(app.add(BODY, "vaadin-notification", "opened", true), "p", "Name is required");
        app.add(BODY, "vaadin-dialog", "opened", true, "modeless", true, "headerTitle", "Expected question");
        run("click", "Save", "");
        run("expect-notification", "", "is required");
        app.captioned(
                app.add(BODY, "vaadin-dialog", "opened", true, "headerTitle", "Unexpected error"),
                "p",
                "NullPointerException");
        VaadinFailure failure = catchThrowableOfType(VaadinFailure.class, () -> run("click", "Save", ""));
        assertThat(failure.kind()).isEqualTo(FailureKind.APP_ERROR);
        assertThat(failure.reason()).contains("NullPointerException");
    }

    @Test
    void errorDialogIsKnownInAnyLanguage() {
        app.button(BODY, "Speichern");
        run("open", "", "");
        int dialog = app.add(BODY, "vaadin-dialog", "opened", true, "headerTitle", "Unerwarteter Fehler");
        int content = app.styled(app.add(dialog, "vaadin-vertical-layout"), "jmix-exception-dialog-window-content");
        app.styled(
                app.add(content, "textarea", "value", "No such order"),
                "jmix-exception-dialog-window-message-textarea");
        VaadinFailure failure = catchThrowableOfType(VaadinFailure.class, () -> run("click", "Speichern", ""));
        assertThat(failure.kind()).isEqualTo(FailureKind.APP_ERROR);
        assertThat(failure.reason()).contains("No such order");
    }

    @Test
    void sideDialogCoversThePageAndUploadButtonTakesAFile() {
        app.button(BODY, "Save");
        int dialog = app.add(BODY, "jmix-side-dialog", "opened", true, "headerTitle", "Attachment");
        app.put(app.add(dialog, "jmix-upload-button"), 3, "target", "VAADIN/dynamic/resource/0/key/upload");
        run("open", "", "");
        assertThatThrownBy(() -> run("click", "Save", "")).hasMessageContaining("covered by dialog \"Attachment\"");
        run("upload", "", "a.txt 10B");
        assertThat(app.sent).extracting(sent -> sent.url().getPath()).contains("/VAADIN/dynamic/resource/0/key/upload");
    }

    @Test
    void timerTicksFromItsStartToItsStop() {
        int timer = app.add(BODY, "jmix-timer", "delay", 5, "repeating", true);
        app.listen(app.listen(timer, "jmix-timer-tick"), "jmix-timer-stop");
        app.button(BODY, "Start");
        run("open", "", "");
        assertThat(user.nanosUntilNextTask()).isGreaterThan(TimeUnit.MILLISECONDS.toNanos(5));
        app.script(node(timer), "return $0.start()");
        run("click", "Start", "");
        app.thenReply(() -> {
            app.captioned(BODY, "span", "Done");
            app.script(node(timer), "return $0.stop()");
        });
        run("wait-for", "Done", "");
        assertThat(app.sent)
                .filteredOn(sent -> String.valueOf(sent.body()).contains("jmix-timer-tick"))
                .hasSize(2);
        assertThat(app.lastBody()).contains("jmix-timer-stop");
        await().pollInSameThread().until(user::dueTask, BackgroundTask.HEARTBEAT::equals);
        user.perform(TIMEOUT, BackgroundTask.HEARTBEAT);
        assertThat(user.dueTask()).isNotEqualTo(BackgroundTask.TIMER);
    }

    @Test
    void downloadIsTheLinkThatAScriptClicks() {
        app.button(BODY, "Excel");
        run("open", "", "");
        int link = app.put(app.add(BODY, "a"), 3, "href", "download/42");
        app.script(node(link), "return (async function() { this.click()}).apply($0)");
        run("download", "Excel", "download/42");
        assertThat(app.sent.get(app.sent.size() - 1).url()).hasPath("/download/42");
    }

    private static Map<String, Integer> node(int id) {
        return Map.of("@v-node", id);
    }

    private static Map<String, ?> channel(int number) {
        return Map.of("@v-return", List.of(BODY, number));
    }

    private String run(String action, String target, String value) {
        return user.perform(TIMEOUT, new Step(Action.parse(action), target, value));
    }
}
