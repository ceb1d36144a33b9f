package dev.proofload.vaadin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proofload.vaadin.protocol.Transport;
import java.net.URI;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Login pages that are plain HTML, in the shapes that providers give them. */
class LoginPagesTest {
    private final FakeApp app = new FakeApp();
    private final VaadinUser user =
            new VaadinUser(app, new UserSettings(URI.create("http://127.0.0.1/"), true, 1), name -> null);

    @Test
    void nameAndPasswordOnTwoPagesThenAFormThatSubmitsItself() {
        app.pages.add(
                "<form method=post action=/name><input name=state type=hidden value=1><input name=email type=email></form>");
        app.pages.add(
                "<form method=POST action=/secret><input name=pw type=password><input type=checkbox name=stay></form>");
        app.pages.add(
                "<body onload=document.forms[0].submit()><form method=post action=/back><input type=hidden name=code value=c0de></form>");
        app.captioned(FakeApp.BODY, "h1", "Welcome");
        user.useAccount("a@b.test", "p&w");
        user.perform(
                Duration.ofSeconds(30),
                new Step(Action.OPEN, "", ""),
                new Step(Action.LOG_IN, "", ""),
                new Step(Action.EXPECT, "Welcome", ""));
        assertThat(app.sent)
                .filteredOn(sent -> sent.purpose() == Transport.Purpose.LOGIN)
                .extracting(sent -> sent.url().getPath() + " " + sent.body())
                .containsExactly("/name state=1&email=a%40b.test", "/secret pw=p%26w", "/back code=c0de");
        assertThat(app.sent).noneMatch(sent -> String.valueOf(sent.shownBody()).matches(".*(p%26w|c0de).*"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"<form method=post><input name=q></form>", "<form method=post><button>Delete all</button></form>"
            })
    void otherFormIsNeverSubmitted(String form) {
        app.pages.add("<title>Intranet</title>" + form);
        assertThatThrownBy(() -> user.perform(Duration.ofSeconds(30), new Step(Action.OPEN, "", "")))
                .hasMessageContaining("is not a Vaadin page, but an HTML page: \"Intranet\"");
        assertThat(app.sent).hasSize(1);
    }
}
